/* Rebuilds a stack. Under edited tables no action runs here: a frame keeps what it still has, new timers start now, and
 * a script that has changed starts again. A base frame that is new stays empty until the next tick enters it. */
#include "loader.h"

enum { BASE, SOURCE, AGE, TIME_LEFT };
/* Far enough from the ends of a number that no arithmetic on a time can overflow. */
#define FARTHEST PDA_TICKS(UINT32_MAX)

static void start_words(pda_loader *loader, uint32_t place) {
    const pda_tables *tables = loader->tables;
    uint32_t frame = loader->run->self->frames[place];
    if (frame & PDA_FRAME_BARE) return;
    pda_frame *cell = pda_frame_of(loader->run, frame);
    for (uint32_t i = 0; i < loader->frame_words; i++) loader->loaded[place * loader->frame_words + i] = false;
    for (pda_id id = frame & PDA_FRAME_STATE; id; id = tables->states[id].parent) {
        pda_rows fields = tables->states[id].fields,
                 variables = place ? pda_decl_of(tables, PDA_KIND_STATE, id)->members : (pda_rows){0};
        for (uint32_t i = 0; i < fields.count; i++) {
            const pda_field *field = &tables->fields[fields.first + i];
            cell->words[field->word] = i < variables.count              ? tables->decls[variables.first + i].value
                                       : field->kind == PDA_FIELD_TIMER ? PDA_NEVER
                                       : field->kind == PDA_FIELD_ENTERED
                                           ? (pda_value)pda_frame_clock(loader->run, frame, cell)
                                           : 0;
        }
    }
}

static void put_in_layer(pda_loader *loader, uint32_t layer, pda_id state) {
    pda_run *run = loader->run;
    run->self->frames[layer] = pda_layer_frame(run, layer) | state;
    start_words(loader, layer);
}

static void load_floor(pda_loader *loader) {
    pda_record *self = loader->run->self;
    put_in_layer(loader, 0, pda_character_of(loader->run)->floor);
    while (self->depth < pda_character_of(loader->run)->bases.count)
        self->frames[++self->depth] = PDA_FRAME_BARE | PDA_FRAME_BASE;
}

static int load_base(pda_loader *loader, pda_id leaf) {
    const pda_tables *tables = loader->tables;
    pda_rows bases = pda_character_of(loader->run)->bases;
    const pda_state *top = &tables->states[tables->states[leaf].top];
    for (uint32_t layer = 1; layer <= bases.count && top->flags & PDA_STATE_CAN_BE_BASE; layer++) {
        if (loader->run->self->frames[layer] & PDA_FRAME_STATE ||
            tables->states[tables->ids[bases.first + layer - 1]].family != top->family)
            continue;
        put_in_layer(loader, layer, leaf);
        return (int)layer;
    }
    return PDA_NO_PLACE;
}

static int load_pushed(pda_loader *loader, pda_id leaf) {
    pda_run *run = loader->run;
    pda_entity source = pda_load_handle(loader, pda_entry_value(loader, SOURCE));
    pda_value left = pda_min(pda_entry_value(loader, TIME_LEFT), UINT32_MAX);
    uint32_t frame = PDA_FRAME_BARE | (uint32_t)(source != PDA_NONE) << PDA_FRAME_CELL_SHIFT;
    if (run->self->depth == pda_character_of(run)->stack) return PDA_NO_PLACE;
    if (left >= 0 || pda_top_of(run, leaf)->flags & PDA_STATE_HAS_DATA || (source && source != pda_run_self(run))) {
        frame = pda_claim_cell(run);
        if (!frame) {
            pda_refuse(loader, PDA_TOO_LARGE);
            return PDA_NO_PLACE;
        }
        uint32_t age = (uint32_t)pda_clamp(pda_entry_value(loader, AGE), 0, PDA_MAX_TICKS);
        *pda_frame_of(run, frame) =
            (pda_frame){source, run->clock - age, left < 0 ? PDA_UNTIMED : pda_later(age, left)};
    }
    run->self->frames[++run->self->depth] = frame | leaf;
    start_words(loader, run->self->depth);
    return run->self->depth;
}

/* The state of that name or, if it is gone, the deepest that contained it; and from there down to a leaf. */
static pda_id find_leaf(pda_loader *loader, pda_saved_name *name) {
    pda_id state = pda_saved_state(loader, name);
    pda_id found = state == PDA_NO_ID ? pda_find_former_ancestor(loader->tables, name->text) : state;
    if (found == PDA_NO_ID || !pda_in_range(pda_top_of(loader->run, found)->bearers, loader->run->self->character))
        return PDA_NONE;
    pda_id leaf = loader->tables->states[found].leaf;
    if (leaf != state) pda_lose(loader, "state", name->text, "gives way to an initial state, whose <enter> is not run");
    return leaf;
}

void pda_load_frame(pda_loader *loader) {
    pda_building *entity = &loader->entity;
    pda_saved_name *name = loader->reader.entry.name;
    if (entity->fresh || entity->stack_is_whole || entity->frame_count == PDA_MOST_PLACES) {
        pda_refuse(loader, PDA_DAMAGED);
        return;
    }
    int place = entity->frame_count ? PDA_NO_PLACE : 0;
    if (!entity->frame_count) load_floor(loader);
    pda_id leaf = entity->frame_count && *name->text ? find_leaf(loader, name) : PDA_NONE;
    if (leaf) place = (pda_entry_value(loader, BASE) ? load_base : load_pushed)(loader, leaf);
    if (place == PDA_NO_PLACE && *name->text) pda_lose(loader, "frame", name->text, "is dropped, without its <exit>");
    entity->places[entity->frame_count++] = (int16_t)place;
}

void pda_load_scope(pda_loader *loader) {
    const pda_tables *tables = loader->tables;
    pda_building *entity = &loader->entity;
    pda_value saved = pda_entry_value(loader, 0);
    int place = saved >= 0 && saved < entity->frame_count ? entity->places[saved] : PDA_NO_PLACE;
    entity->scoped = true;
    entity->state = PDA_NONE;
    if (place == PDA_NO_PLACE) return;
    entity->place = (uint32_t)place;
    pda_saved_name *name = loader->reader.entry.name;
    pda_id wanted =
        place ? pda_saved_state(loader, name) : pda_saved_id(loader, name, tables->kinds[PDA_KIND_CHARACTER]);
    if (!place && wanted != PDA_NO_ID) wanted = tables->characters[wanted].floor;
    for (pda_id id = loader->run->self->frames[place] & PDA_FRAME_STATE; id; id = tables->states[id].parent)
        if (id == wanted) entity->state = id;
}

static const pda_field *find_field(const pda_loader *loader, pda_saved_name *name) {
    const pda_tables *tables = loader->tables;
    pda_rows fields = tables->states[loader->entity.state].fields;
    pda_id variable =
        loader->entity.place
            ? pda_saved_id(loader, name, pda_decl_of(tables, PDA_KIND_STATE, loader->entity.state)->members)
            : PDA_NO_ID;
    if (variable != PDA_NO_ID) return &tables->fields[fields.first + variable];
    for (uint32_t i = 0; i < fields.count; i++)
        if (pda_same_name(tables->fields[fields.first + i].name, name->text)) return &tables->fields[fields.first + i];
    return NULL;
}

static bool load_moment(const pda_saved_value *saved, const pda_field *field, pda_value clock, pda_value *word) {
    pda_value moment = pda_clamp(saved->value, -FARTHEST, FARTHEST) + PDA_TICKS(clock);
    bool never = saved->tag == PDA_TAG_NEVER && field->kind == PDA_FIELD_TIMER;
    if (!never && saved->tag != PDA_TYPE_TIME) return false;
    *word = never ? PDA_NEVER : field->kind == PDA_FIELD_MOMENT ? moment : PDA_WHOLE(moment);
    return true;
}

/* Timers have no names, only an order, so once their number has changed one may have taken another's place. */
static void lose_timers(pda_loader *loader, uint32_t place, pda_id state) {
    const pda_decl *decl = place ? pda_decl_of(loader->tables, PDA_KIND_STATE, state)
                                 : pda_decl_of(loader->tables, PDA_KIND_CHARACTER, loader->run->self->character);
    pda_lose(loader, "timers of", decl->name, "have changed in number, and are matched by their order");
}

/* "#after 1" or "#every 1". */
static bool names_timer(const char *name) {
    return name[0] == '#' && (name[1] == 'a' || (name[1] == 'e' && name[2] == 'v'));
}

void pda_load_field(pda_loader *loader) {
    const pda_entry *entry = &loader->reader.entry;
    pda_building *entity = &loader->entity;
    entity->scoped = false;
    if (!entity->state) return;
    const pda_field *field = find_field(loader, entry->name);
    uint32_t frame = loader->run->self->frames[entity->place];
    pda_frame *cell = field ? pda_frame_of(loader->run, frame) : NULL;
    bool fits = field && (field->kind == PDA_FIELD_VALUE || field->kind == PDA_FIELD_SHOWN
                              ? pda_load_words(loader, entry->kind == PDA_ENTRY_FIELD_LIST, field->type, field->size,
                                               &cell->words[field->word])
                              : load_moment(entry->values, field, pda_frame_clock(loader->run, frame, cell),
                                            &cell->words[field->word]));
    if (fits)
        loader->loaded[entity->place * loader->frame_words + field->word] = true;
    else if (!field && names_timer(entry->name->text))
        lose_timers(loader, entity->place, entity->state);
    else if (*entry->name->text != '#')
        pda_lose(loader, "variable", entry->name->text,
                 field ? "has another type, and takes its default" : "is dropped");
}

void pda_close_stack(pda_loader *loader) {
    pda_run *run = loader->run;
    if (loader->entity.stack_is_whole) return;
    loader->entity.stack_is_whole = true;
    for (uint32_t place = 1; place <= run->self->depth; place++) {
        const pda_state *top = pda_top_of(run, run->self->frames[place]);
        if (!(run->self->frames[place] & PDA_FRAME_STATE)) run->self->flags |= PDA_RECORD_WRITTEN;
        if (!top->stacks_word) continue;
        pda_value *stacks = &pda_frame_of(run, run->self->frames[place])->words[top->stacks_word - 1];
        *stacks = pda_clamp(pda_floor(*stacks), PDA_ONE, PDA_NUMBER(top->max_stacks));
    }
    pda_review_stack(run);
}

/* Evaluates the state's times as if it were entered now. With its clock stopped, none of them can be queued. */
static void start_times(pda_loader *loader, const pda_state *state, const bool *loaded) {
    pda_run *run = loader->run;
    uint32_t *frame = &run->self->frames[run->frame], before = *frame;
    pda_frame *cell = pda_frame_of(run, before);
    uint32_t skew = cell->skew;
    for (uint32_t word = 0; word < loader->frame_words; word++)
        if (loaded[word]) loader->scratch[word] = cell->words[word];
    cell->skew = pda_frame_clock(run, before, cell);
    *frame |= PDA_FRAME_SUSPENDED;
    pda_call_code(run, state->rearm);
    *frame = before;
    cell->skew = skew;
    for (uint32_t word = 0; word < loader->frame_words; word++)
        if (loaded[word]) cell->words[word] = loader->scratch[word];
}

/* A script's outermost thread has the lowest of its timers, and starts from the beginning when that fires. */
static void start_script(pda_loader *loader, pda_id id, const bool *loaded) {
    const pda_state *state = &loader->tables->states[id];
    uint32_t timer = loader->tables->states[state->parent].timers.count;
    if (!state->done || loaded[timer]) return;
    pda_run_words(loader->run)[timer] = pda_run_clock(loader->run);
    pda_lose(loader, "script of", pda_decl_of(loader->tables, PDA_KIND_STATE, id)->name, "starts again");
}

void pda_complete_frames(pda_loader *loader) {
    const pda_tables *tables = loader->tables;
    pda_run *run = loader->run;
    for (run->frame = 0; !loader->entity.fresh && run->frame <= run->self->depth; run->frame++) {
        const bool *loaded = loader->loaded + run->frame * loader->frame_words;
        for (pda_id id = run->self->frames[run->frame] & PDA_FRAME_STATE; id; id = tables->states[id].parent) {
            const pda_state *state = &tables->states[id];
            bool whole = true, timers[2] = {false, false}; /* that were not loaded, and that were */
            for (uint32_t i = 0; i < state->fields.count; i++) {
                const pda_field *field = &tables->fields[state->fields.first + i];
                whole &= loaded[field->word];
                timers[loaded[field->word]] |= names_timer(field->name);
            }
            if (timers[false] && timers[true]) lose_timers(loader, run->frame, id);
            if (!whole && state->rearm) start_times(loader, state, loaded);
            if (!whole) start_script(loader, id, loaded);
        }
    }
    run->frame = 0;
}
