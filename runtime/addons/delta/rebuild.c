/* Makes an image of a form that may be hostile. Whatever the runtime uses as an index or a size is checked against the
 * tables, and what can be derived is derived. A value that fails reads as the least that is allowed. */
#include "form.h"

#define MOST_TIMER (INT64_C(1) << 60)

typedef struct Builder {
    const pda_world *world;
    const pda_tables *tables;
    const pda_character *character;
    pda_entity entity;
    pda_record *record;
    char *pages;    /* the spilled cells, and then the pending work */
    uint32_t cells; /* of pushed frames */
    pda_part part;
    uint32_t at;
    bool failed;
} Builder;

static bool require(Builder *builder, bool holds) {
    builder->failed |= !holds;
    return !builder->failed;
}

static pda_value take(Builder *builder, pda_value least, pda_value most) {
    pda_value value = pda_part_value(builder->part, builder->at++);
    return require(builder, value >= least && value <= most) ? value : least;
}

static uint32_t take_up_to(Builder *builder, uint32_t most) {
    return (uint32_t)take(builder, 0, most);
}

static pda_value take_typed(Builder *builder, pda_type type) {
    pda_value value = take(builder, -PDA_MAX, PDA_MAX);
    return require(builder, type == PDA_TYPE_NONE || pda_type_has(builder->tables, type, value)) ? value : 0;
}

static void take_words(Builder *builder, pda_value *words, pda_type type, uint32_t list_size) {
    words[0] = list_size ? take_up_to(builder, list_size) : take_typed(builder, type);
    for (uint32_t i = 1; i <= list_size; i++) words[i] = take_typed(builder, type);
}

static void take_members(Builder *builder, pda_kind kind, pda_id id, pda_value *values, size_t room) {
    if (!require(builder, id < builder->tables->kinds[kind].count)) return;
    pda_rows members = pda_decl_of(builder->tables, kind, id)->members;
    if (!require(builder, members.count <= room)) return;
    for (uint32_t i = 0; i < members.count; i++)
        values[i] = take_typed(builder, builder->tables->decls[members.first + i].type);
}

/* ---- The head ---- */

/* A clock above a count, or 0. */
static pda_value take_packed(Builder *builder, uint32_t most) {
    pda_value word = take(builder, INT64_MIN, INT64_MAX);
    return require(builder, !word || (uint32_t)word - 1 < most) ? word : 0;
}

static void take_hearing(Builder *builder) {
    const pda_tables *tables = builder->tables;
    pda_value *patterns = (pda_value *)(void *)((char *)builder->record + builder->world->layout.patterns_offset);
    pda_value *request = (pda_value *)(void *)((char *)builder->record + builder->world->layout.request_offset);
    for (uint32_t i = 0; i < tables->patterns_count; i++)
        patterns[i] = take_packed(builder, tables->patterns[i].moves.count / tables->patterns[i].symbols - 1);
    if (!tables->shape.request_words) return;
    request[0] = take_packed(builder, tables->kinds[PDA_KIND_INPUT].count);
    if (!request[0] || !require(builder, tables->inputs[(uint32_t)request[0] - 1].buffer)) return;
    request[1] = take_typed(builder, PDA_TYPE_ENTITY);
    take_members(builder, PDA_KIND_INPUT, (uint32_t)request[0] - 1, request + 2, tables->shape.request_words - 1);
}

static void take_head(Builder *builder) {
    const pda_tables *tables = builder->tables;
    pda_record *record = builder->record;
    record->character = (uint16_t)take(builder, 0, (pda_value)tables->characters_count - 1);
    if (builder->failed) return;
    const pda_character *character = builder->character = &tables->characters[record->character];
    pda_value owner = take_typed(builder, PDA_TYPE_ENTITY), draws = take(builder, 0, PDA_MAX);
    if (tables->shape.owner_word) PDA_ATTRIBUTE(record, tables->shape.owner_word - 1) = owner;
    if (tables->shape.draws_word) PDA_ATTRIBUTE(record, tables->shape.draws_word - 1) = draws;
    record->flags = (uint8_t)take_up_to(builder, UINT8_MAX) & (PDA_RECORD_WRITTEN | PDA_RECORD_RESTLESS);
    for (uint32_t i = 0; i < character->attributes.count; i++) {
        const pda_attribute *attribute = &tables->attributes[character->attributes.first + i];
        take_words(builder, &PDA_ATTRIBUTE(record, attribute->word), tables->decls[attribute->decl].type,
                   attribute->size);
    }
    for (uint32_t i = 0; i < character->cooldowns.count; i++) {
        const pda_cooldown *cooldown = &tables->cooldowns[character->cooldowns.first + i];
        PDA_ATTRIBUTE(record, cooldown->word) = take_packed(builder, cooldown->charges);
    }
    take_hearing(builder);
}

/* ---- Frames ---- */

static bool may_stand_at(const Builder *builder, pda_id id, uint32_t place) {
    const pda_tables *tables = builder->tables;
    const pda_character *character = builder->character;
    if (!place) return id == tables->states[character->floor].leaf;
    if (!id || id >= tables->kinds[PDA_KIND_STATE].count || tables->states[id].leaf != id) return false;
    const pda_state *top = &tables->states[tables->states[id].top];
    if (place > character->bases.count) return pda_in_range(top->bearers, builder->record->character);
    return top->family == tables->states[tables->ids[character->bases.first + place - 1]].family;
}

static void take_fields(Builder *builder, const pda_state *state, pda_value *words, uint32_t room) {
    if (state->parent) take_fields(builder, &builder->tables->states[state->parent], words, room);
    for (uint32_t i = 0; i < state->fields.count; i++) {
        const pda_field *field = &builder->tables->fields[state->fields.first + i];
        if (!require(builder, field->word + field->size < room)) return;
        if (field->kind == PDA_FIELD_TIMER || field->kind == PDA_FIELD_ENTERED) {
            pda_value ticks = take(builder, -MOST_TIMER, MOST_TIMER);
            words[field->word] = field->kind == PDA_FIELD_ENTERED ? ticks : ticks ? ticks - (ticks > 0) : PDA_NEVER;
        } else {
            take_words(builder, &words[field->word], field->type, field->size);
        }
    }
    if (state->stacks_word && !builder->failed)
        require(builder,
                words[state->stacks_word - 1] >= PDA_ONE && words[state->stacks_word - 1] <= PDA_NUMBER(INT32_MAX));
}

/* The record's own cells go first, as the runtime gives them. */
static uint32_t claim_cell(Builder *builder) {
    if (builder->cells < builder->tables->shape.inline_cells)
        builder->record->flags |= (uint8_t)(1U << (PDA_RECORD_CELL_SHIFT + builder->cells));
    return builder->world->layout.layer_count + builder->cells++;
}

static uint32_t take_cell(Builder *builder, const pda_state *state, uint32_t place) {
    const pda_world *world = builder->world;
    const pda_shape *shape = &builder->tables->shape;
    pda_value source = take(builder, -1, PDA_MAX);
    uint32_t skew = take_up_to(builder, UINT32_MAX), deadline = take_up_to(builder, UINT32_MAX) - 1;
    bool is_base = place <= builder->character->bases.count;
    bool needs_cell =
        source > 0 || deadline != PDA_UNTIMED || builder->tables->states[state->top].flags & PDA_STATE_HAS_DATA;
    uint32_t room = is_base ? builder->tables->ids[shape->layers.first + place] : needs_cell * (1 + shape->cell_words);
    if (!room) {
        take_fields(builder, state, &source, 0); /* fails if there are any */
        return PDA_FRAME_BARE | (uint32_t)(source < 0) << PDA_FRAME_CELL_SHIFT;
    }
    uint32_t number = is_base ? place : claim_cell(builder);
    char *home = number < world->layout.layer_count + shape->inline_cells ? (char *)builder->record : builder->pages;
    pda_frame *cell = (pda_frame *)(void *)(home + world->layout.cell_offsets[number]);
    *cell = (pda_frame){source < 0 ? builder->entity : source, skew, deadline};
    pda_clear_values(cell->words, room - 1);
    take_fields(builder, state, cell->words, room - 1);
    return number << PDA_FRAME_CELL_SHIFT;
}

static void take_frame(Builder *builder, uint32_t place) {
    const pda_tables *tables = builder->tables;
    pda_value top = take_up_to(builder, PDA_FRAME_STATE);
    pda_id id = (pda_id)(top + take(builder, -top, PDA_FRAME_STATE));
    uint32_t suspended = take_up_to(builder, place > 0);
    if (!require(builder, place <= builder->character->stack && may_stand_at(builder, id, place))) return;
    bool is_base = place <= builder->character->bases.count;
    builder->record->depth = (uint8_t)place;
    builder->record->frames[place] = id | take_cell(builder, &tables->states[id], place) |
                                     suspended * PDA_FRAME_SUSPENDED | is_base * PDA_FRAME_BASE;
    if (place) builder->record->traits |= tables->states[id].traits & ~(is_base ? tables->pushed_only : 0);
}

/* ---- Pending work ---- */

/* What belongs to a state must name one that sees to it on leaving. */
static void take_anchor(Builder *builder, pda_message *work) {
    const pda_tables *tables = builder->tables;
    work->frame = (uint8_t)take_up_to(builder, builder->record->depth);
    work->level = (uint8_t)(take_up_to(builder, UINT8_MAX) - 1);
    work->callee = (uint8_t)take_up_to(builder, work->kind == PDA_MESSAGE_CALL ? builder->record->depth : 0);
    uint32_t code = take_up_to(builder, UINT32_MAX), timer = code - PDA_FIRST_RESUME_CODE;
    if (work->level == PDA_NO_LEVEL) {
        require(builder, !work->frame && !code);
        return;
    }
    const pda_state *state = pda_state_at_level(tables, builder->record->frames[work->frame], work->level);
    require(builder, state->level == work->level && state->flags & PDA_STATE_ANCHORS);
    if (code == PDA_DONE_CODE) work->code = state->done;
    if (code > PDA_DONE_CODE && timer < state->timers.count && timer >= tables->states[state->parent].timers.count)
        work->code = tables->timers[state->timers.first + timer].resume;
    require(builder, work->kind == PDA_MESSAGE_ASYNC ? !code : work->code && work->kind != PDA_MESSAGE_INPUT);
}

static void take_waiting_push(Builder *builder, pda_message *work, size_t room) {
    const pda_tables *tables = builder->tables;
    if (!require(builder, room && work->id && pda_type_has(tables, PDA_TYPE_STATE, work->id))) return;
    require(builder, pda_in_range(tables->states[work->id].bearers, builder->record->character));
    require(builder, work->due == PDA_NOT_DUE);
    pda_values(work)[0] = take(builder, work->given ? 1 : -PDA_MAX, PDA_MAX);
    take_members(builder, PDA_KIND_STATE, work->id, pda_values(work) + 1, room - 1);
}

static void check_call(Builder *builder, const pda_tray *earlier, const pda_message *call) {
    require(builder, call->code && call->due == PDA_NOT_DUE);
    require(builder, call->callee > builder->character->bases.count && call->callee != call->frame);
    for (uint32_t i = 0; i < earlier->count; i++) require(builder, pda_tray_at(earlier, i)->callee != call->callee);
}

static void take_work(Builder *builder, const pda_tray *earlier) {
    pda_message *work = pda_tray_at(earlier, earlier->count);
    size_t room = (earlier->stride - sizeof *work) / sizeof(pda_value);
    pda_value name = -take(builder, -(pda_value)UINT32_MAX, -1) - 1;
    *work = (pda_message){.kind = (uint8_t)(name % PDA_MESSAGE_KINDS), .id = (uint32_t)(name / PDA_MESSAGE_KINDS)};
    pda_clear_values(pda_values(work), room);
    work->target = take(builder, PDA_OWN_QUEUE, PDA_MAX);
    work->sender = take(builder, 0, PDA_MAX);
    work->given = take_up_to(builder, 1);
    work->due = take_up_to(builder, UINT32_MAX) - 1;
    take_anchor(builder, work);
    switch (work->kind) {
    case PDA_MESSAGE_INPUT: take_members(builder, PDA_KIND_INPUT, work->id, pda_values(work), room); break;
    case PDA_MESSAGE_PUSH: take_waiting_push(builder, work, room); break;
    case PDA_MESSAGE_CALL: check_call(builder, earlier, work); break;
    case PDA_MESSAGE_RESUME: require(builder, work->code && !work->id); break;
    case PDA_MESSAGE_ASYNC:
        work->target = (pda_value)((uint64_t)work->target << PDA_INSTANCE_LOW_BITS |
                                   pda_instance_rest((uint64_t)work->sender, builder->entity));
        work->sender = PDA_NONE;
        take_members(builder, PDA_KIND_ACTION, work->id, pda_values(work), room);
        break;
    default: builder->failed = true;
    }
}

static void turn_to(Builder *builder, const pda_form *form, uint32_t part) {
    builder->part = pda_part_at(form, part);
    builder->at = 0;
}

static void take_pending(Builder *builder, const pda_form *form, uint32_t first) {
    const pda_world *world = builder->world;
    const pda_shape *shape = &builder->tables->shape;
    if (!require(builder, shape->pends && form->part_count - first <= world->pending_room)) return;
    size_t spilled = (size_t)pda_max((int64_t)builder->cells - shape->inline_cells, 0);
    pda_pending *page = (pda_pending *)(void *)(builder->pages + spilled * world->layout.cell_bytes);
    pda_tray tray = {(char *)(page + 1), world->pending_stride, 0};
    *page = (pda_pending){form->part_count - first, 0};
    builder->record->flags |= PDA_RECORD_PENDING;
    for (; tray.count < page->count && !builder->failed; tray.count++) {
        turn_to(builder, form, first + tray.count);
        take_work(builder, &tray);
        uint8_t kind = pda_tray_at(&tray, tray.count)->kind;
        page->counted += kind != PDA_MESSAGE_CALL && kind != PDA_MESSAGE_RESUME;
    }
    require(builder, page->counted <= builder->character->pending &&
                         page->count - page->counted <= world->pending_room - shape->max_pending);
}

bool pda_rebuild(const pda_world *world, const pda_form *form, uint32_t clock, pda_value *image) {
    image[0] = pda_high(form->entity);
    if (!(image[0] & 1) || !form->part_count) return !(image[0] & 1) && !form->part_count;
    Builder builder = {.world = world,
                       .tables = world->tables,
                       .entity = form->entity,
                       .pages = (char *)(image + 1) + world->layout.stride};
    builder.record = (pda_record *)(void *)(builder.pages - world->layout.record_end);
    for (char *byte = (char *)(image + 1); byte < builder.pages; byte++) *byte = 0;
    builder.record->wake = clock + 1;
    builder.record->frames[0] = PDA_FRAME_BARE | PDA_FRAME_BASE;
    turn_to(&builder, form, 0);
    take_head(&builder);
    if (form->part_count == 1) return require(&builder, builder.record->flags & PDA_RECORD_WRITTEN);

    uint32_t part = 1;
    for (; !builder.failed && part < form->part_count && pda_part_value(pda_part_at(form, part), 0) >= 0; part++) {
        turn_to(&builder, form, part);
        take_frame(&builder, part - 1);
    }
    if (builder.failed || part < 2 + builder.character->bases.count) return false;
    if (part < form->part_count) take_pending(&builder, form, part);
    return !builder.failed;
}
