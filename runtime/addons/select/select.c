/* Selectors: find the candidates, filter them, sort them, and remember the result for whoever asks the same in this
 * tick. Each worker remembers for itself. */
#include "core/mix.h"
#include "grid.h"

enum { MEMORIES = 256, KEPT_WORDS = 16384, SAMPLES_TO_RESIZE = 64, LARGE_RADIUS = 1 << 30 };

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
    Candidate *candidates; /* for each level, one more than the world's capacity */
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
        pda_carve(carver, (uint64_t)world->tables->shape.member_levels * (world->capacity + 1), sizeof(Candidate));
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

static uint64_t square_between(pda_value a, pda_value b, uint64_t most) {
    uint64_t offset = (uint64_t)pda_max(a, b) - (uint64_t)pda_min(a, b);
    offset = offset < most ? offset : most;
    return offset * offset;
}

/* The same as pda_distance(a, b) <= radius, mostly without the root. */
static bool is_within(const pda_value *a, const pda_value *b, pda_value radius) {
    if (radius >= LARGE_RADIUS) return pda_distance(a, b) <= radius;
    uint64_t beyond = (uint64_t)radius + 1;
    return square_between(a[0], b[0], beyond) + square_between(a[1], b[1], beyond) +
               square_between(a[2], b[2], beyond) <
           beyond * beyond;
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

/* Those that may be within the radius, by the first two axes and without care for overflow, go into the candidates'
 * `entity` as slots. Meanwhile their `order` holds the links that are still to be followed, so that no branch depends
 * on what a cell holds. Gives their count. */
static uint32_t gather_nearby(const Search *search) {
    const pda_world *world = pda_world_of(search->run);
    const pda_grid *grid = world->grid;
    pda_grid_span span = pda_grid_span_of(grid, search->centre, search->within);
    Candidate *restrict found = search->candidates;
    size_t links = 0, count = 0;
    for (uint64_t row = 0; row < span.count[1]; row++)
        for (uint64_t column = 0; column < span.count[0]; column++)
            links += (found[links].order =
                          grid->heads[pda_grid_bucket(grid, span.first[0] + column, span.first[1] + row)]) != 0;
    uint64_t x = (uint64_t)search->centre[0], y = (uint64_t)search->centre[1], reach = (uint64_t)search->within + 1;
    uint64_t most = search->within < LARGE_RADIUS ? reach * reach : UINT64_MAX;
    for (size_t i = 0; i < links; i++) {
        uint32_t slot = (uint32_t)found[i].order - 1;
        const pda_grid_link *link = &grid->links[slot];
        uint64_t across = (uint64_t)link->place[0] - x, along = (uint64_t)link->place[1] - y;
        links += (found[links].order = link->next) != 0;
        found[count].entity = slot;
        count += across * across + along * along <= most;
    }
    return (uint32_t)count;
}

static void search_nearby(Search *search) {
    const pda_world *world = pda_world_of(search->run);
    uint32_t count = gather_nearby(search);
    for (uint32_t i = 0; i < count; i++) PDA_PREFETCH(pda_view_at(world, (uint32_t)search->candidates[i].entity));
    for (uint32_t i = 0; i < count; i++) consider(search, pda_view_at(world, (uint32_t)search->candidates[i].entity));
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
    selections->candidates += worker->world->capacity + 1;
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
