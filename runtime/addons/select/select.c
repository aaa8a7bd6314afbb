/* Selectors: find the candidates, filter them, sort them, and remember the result for whoever asks the same in this
 * tick. Each worker remembers for itself. */
#include "core/mix.h"
#include "grid.h"

enum { MEMORIES = 256, KEPT_WORDS = 16384, SAMPLES_TO_RESIZE = 64 };

typedef struct Candidate {
    pda_value order;
    pda_entity entity;
} Candidate;

/* Its question lies in `kept` from `start`, and its members after that. */
typedef struct Memory {
    uint64_t edition;
    uint32_t start, count;
} Memory;

typedef struct Selections {
    Candidate *candidates; /* the world's capacity of them for each level */
    Memory memories[MEMORIES];
    pda_value *kept;
    uint32_t kept_count;
    uint64_t edition;
    uint32_t samples, radius_bits; /* of the radii asked for: how many, and the sum of their lengths in bits */
} Selections;

typedef struct Search {
    pda_run *run;
    const pda_selector *selector;
    const pda_value *centre; /* NULL if it is not bounded */
    pda_value within;
    Candidate *candidates;
    uint32_t count;
} Search;

static void lay_out_worker(const pda_world *world, pda_worker *worker, pda_carver *carver) {
    Selections *selections = worker->selections = pda_carve_zeroed(carver, 1, sizeof(Selections));
    Candidate *candidates =
        pda_carve(carver, (uint64_t)world->tables->shape.member_levels * world->capacity, sizeof(Candidate));
    pda_value *kept = pda_carve(carver, KEPT_WORDS, sizeof(pda_value));
    if (!selections) return;
    selections->candidates = candidates;
    selections->kept = kept;
}

/* Cells about as wide as the usual radius cost the least. */
static void published(pda_world *world) {
    pda_grid *grid = world->grid;
    Selections *selections = world->workers->selections;
    grid->edition++;
    if (selections->samples < SAMPLES_TO_RESIZE) return;
    uint32_t usual = selections->radius_bits / selections->samples;
    if (usual > grid->cell_bits + 1 || usual + 1 < grid->cell_bits) pda_grid_resize(world, usual);
    selections->samples = selections->radius_bits = 0;
}

/* The same as pda_distance(a, b) <= radius, mostly without the root. */
static bool is_within(const pda_value *a, const pda_value *b, pda_value radius) {
    if (radius >= 1 << 30) return pda_distance(a, b) <= radius;
    int64_t squares = 0;
    for (uint32_t axis = 0; axis < PDA_AXES; axis++) {
        int64_t offset = pda_min(pda_abs(pda_sub(a[axis], b[axis])), radius + 1);
        squares += offset * offset;
    }
    return squares < (radius + 1) * (radius + 1);
}

static void consider(Search *search, const pda_view *view) {
    const pda_selector *selector = search->selector;
    if (!pda_in_range(selector->characters, view->character)) return;
    if (search->centre && !is_within(view->columns, search->centre, search->within)) return;
    search->run->given[0] = view->entity;
    if (selector->where && !pda_call_code(search->run, selector->where)) return;
    pda_value order = selector->order ? pda_call_code(search->run, selector->order) : 0;
    search->candidates[search->count++] = (Candidate){order, view->entity};
}

static void search_everywhere(Search *search) {
    const pda_world *world = pda_world_of(search->run);
    for (uint32_t slot = 0; slot < world->capacity && slot < world->used_blocks * PDA_BLOCK; slot++)
        if (pda_view_at(world, slot)->entity) consider(search, pda_view_at(world, slot));
}

static void search_nearby(Search *search) {
    const pda_world *world = pda_world_of(search->run);
    const pda_grid *grid = world->grid;
    pda_grid_span span = pda_grid_span_of(grid, search->centre, search->within);
    for (uint64_t row = 0; row < span.count[1]; row++)
        for (uint64_t column = 0; column < span.count[0]; column++)
            for (uint32_t link = grid->heads[pda_grid_bucket(grid, span.first[0] + column, span.first[1] + row)]; link;
                 link = grid->links[link - 1].next)
                consider(search, pda_view_at(world, link - 1));
}

static bool comes_before(Candidate a, Candidate b) {
    return a.order != b.order ? a.order < b.order : pda_slot(a.entity) < pda_slot(b.entity);
}

/* In a heap whose top is the last. */
static void sink(Candidate *heap, uint32_t count, uint32_t place, Candidate sinking) {
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && comes_before(heap[child], heap[child + 1]);
        if (!comes_before(sinking, heap[child])) break;
        heap[place] = heap[child];
    }
    heap[place] = sinking;
}

/* Puts the first `limit` of them in order at the front. */
static void sort_first(Candidate *candidates, uint32_t count, uint32_t limit) {
    for (uint32_t place = limit / 2; place-- > 0;) sink(candidates, limit, place, candidates[place]);
    for (uint32_t i = limit; limit && i < count; i++)
        if (comes_before(candidates[i], candidates[0])) sink(candidates, limit, 0, candidates[i]);
    while (limit-- > 1) {
        Candidate last = candidates[limit];
        candidates[limit] = candidates[0];
        sink(candidates, limit, 0, last);
    }
}

static void note_radius(Selections *selections, pda_value radius) {
    if (selections->samples == SAMPLES_TO_RESIZE) return;
    selections->samples++;
    for (; radius > 1; radius >>= 1) selections->radius_bits++;
}

static uint32_t answer(pda_run *run, const pda_value *question, uint32_t length, pda_value *members) {
    pda_worker *worker = pda_worker_of(run);
    Selections *selections = worker->selections;
    Search search = {run, &run->tables->selectors[question[0]], NULL, question[3], selections->candidates, 0};
    if (search.selector->bounded) {
        const pda_view *around = pda_view_of(worker->world, question[2]);
        if (!around || search.within < 0) return 0;
        search.centre = around->columns;
        note_radius(selections, search.within);
    }
    pda_value given[1 + 2 * PDA_MOST_VALUES], *outer = run->given;
    pda_copy_values(given + 1, question + PDA_QUESTION_WORDS, length - PDA_QUESTION_WORDS);
    run->given = given;
    selections->candidates += worker->world->capacity;
    (search.centre ? search_nearby : search_everywhere)(&search);
    selections->candidates = search.candidates;
    run->given = outer;

    uint32_t count = (uint32_t)pda_min(search.count, question[1]);
    sort_first(search.candidates, search.count, count);
    for (uint32_t i = 0; i < count; i++) members[i] = search.candidates[i].entity;
    return count;
}

static Memory *memory_for(Selections *selections, const pda_value *question, uint32_t length) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < length; i++) hash = hash * 1000003 + (uint64_t)question[i];
    return &selections->memories[pda_mix(0, hash) % MEMORIES];
}

static bool remembers(const Selections *selections, const Memory *memory, const pda_value *question, uint32_t length) {
    if (memory->edition != selections->edition) return false;
    for (uint32_t i = 0; i < length; i++)
        if (selections->kept[memory->start + i] != question[i]) return false;
    return true;
}

static uint32_t answer_once(pda_run *run, const pda_value *question, uint32_t length, pda_value *members) {
    pda_worker *worker = pda_worker_of(run);
    Selections *selections = worker->selections;
    uint64_t edition = ((const pda_grid *)worker->world->grid)->edition;
    if (selections->edition != edition) selections->kept_count = 0;
    selections->edition = edition;
    Memory *memory = memory_for(selections, question, length);
    if (remembers(selections, memory, question, length)) {
        pda_copy_values(members, selections->kept + memory->start + length, memory->count);
        return memory->count;
    }
    /* Each caller must get its own faults. */
    uint32_t faults = worker->faults, count = answer(run, question, length, members);
    if (faults != worker->faults || (uint64_t)selections->kept_count + length + count > KEPT_WORDS) return count;
    *memory = (Memory){edition, selections->kept_count, count};
    pda_copy_values(selections->kept + memory->start, question, length);
    pda_copy_values(selections->kept + memory->start + length, members, count);
    selections->kept_count += length + count;
    return count;
}

static pda_value select_members(pda_run *run, const pda_value *question, uint32_t length) {
    pda_value *members = pda_open_members(run);
    return (run->tables->selectors[question[0]].shareable ? answer_once : answer)(run, question, length, members);
}

const struct pda_selector_service pda_selectors = {pda_grid_lay_out, lay_out_worker, pda_grid_move, published,
                                                   select_members};
