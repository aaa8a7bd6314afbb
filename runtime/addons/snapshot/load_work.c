/* Rebuilds what an entity waits for: pending work, its request and its patterns' progress. An async action that has
 * lost its state ends on the next tick, and a call that has lost its frame fails then. */
#include "loader.h"

enum { SITE };

static const char *entry_name(const pda_loader *loader) {
    return loader->reader.entry.name->text;
}

static void expect_arguments(pda_loader *loader, pda_kind kind, pda_id id, pda_value *arguments) {
    pda_rows parameters = loader->entity.parameters = pda_decl_of(loader->tables, kind, id)->members;
    loader->entity.arguments = arguments;
    for (uint32_t i = 0; i < parameters.count; i++) arguments[i] = loader->tables->decls[parameters.first + i].value;
}

/* Gives its values; NULL if the tables leave no room for it. */
static pda_value *add_work(pda_loader *loader, const pda_message *work) {
    pda_fault fault = PDA_FAULT_PENDING_FULL;
    if (loader->tables->shape.pends && pda_try_pending(loader->run, work, 0, NULL, &fault)) {
        pda_tray pending = pda_pending_of(loader->run);
        return pda_values(pda_tray_at(&pending, pending.count - 1));
    }
    if (fault == PDA_FAULT_POOL_FULL) pda_refuse(loader, PDA_TOO_LARGE);
    return NULL;
}

/* With the script that it returns to, if the entries before it named one that is still there. */
static pda_message begin_work(const pda_loader *loader, pda_message_kind kind) {
    const pda_building *entity = &loader->entity;
    pda_value site = pda_entry_value(loader, SITE);
    pda_message work = {.kind = (uint8_t)kind, .level = PDA_NO_LEVEL, .due = PDA_NOT_DUE};
    work.site = loader->same_tables && site > 0 && site < loader->tables->sites_count ? (uint32_t)site : 0;
    bool of_script = kind != PDA_MESSAGE_ASYNC && kind != PDA_MESSAGE_INPUT && entity->scripted && entity->code;
    bool of_state = kind == PDA_MESSAGE_ASYNC && loader->tables->states[entity->state].flags & PDA_STATE_ANCHORS;
    if (!entity->scoped || !entity->state || !entity->place || (!of_script && !of_state)) return work;
    work.frame = (uint8_t)entity->place;
    work.level = (uint8_t)loader->tables->states[entity->state].level;
    work.code = of_script ? entity->code : 0;
    return work;
}

static void load_script(pda_loader *loader) {
    const pda_tables *tables = loader->tables;
    const pda_state *state = &tables->states[loader->entity.state];
    const bool *loaded = loader->loaded + loader->entity.place * loader->frame_words;
    loader->entity.scripted = true;
    loader->entity.code = 0;
    /* A script that starts again has not ended. */
    if (state->done && pda_same_name(entry_name(loader), PDA_SCRIPT_END) &&
        loaded[tables->states[state->parent].timers.count])
        loader->entity.code = state->done;
    for (uint32_t i = 0; i < state->fields.count; i++) {
        const pda_field *field = &tables->fields[state->fields.first + i];
        const pda_timer *timer = pda_timer_of_field(tables, state, field);
        if (timer && pda_same_name(field->name, entry_name(loader))) loader->entity.code = timer->resume;
    }
}

static void add_return(pda_loader *loader, bool succeeded) {
    pda_message work = begin_work(loader, PDA_MESSAGE_RESUME);
    work.given = succeeded;
    if (!(loader->run->self->frames[work.frame] & PDA_FRAME_SUSPENDED)) work.due = loader->run->clock + 1;
    if (work.code) add_work(loader, &work);
}

static void load_send(pda_loader *loader) {
    enum { REMAINING = 1, TARGET, SENDER };
    pda_message work = begin_work(loader, PDA_MESSAGE_INPUT);
    work.id = pda_saved_id(loader, loader->reader.entry.name, loader->tables->kinds[PDA_KIND_INPUT]);
    work.due = pda_due_after(loader, pda_max(pda_entry_value(loader, REMAINING), 1));
    work.target = pda_entry_value(loader, TARGET) == PDA_OWN_QUEUE
                      ? PDA_OWN_QUEUE
                      : pda_load_handle(loader, pda_entry_value(loader, TARGET));
    work.sender = pda_load_handle(loader, pda_entry_value(loader, SENDER));
    pda_value *values = work.id != PDA_NO_ID && (work.target <= PDA_NONE || loader->tables->shape.posts)
                            ? add_work(loader, &work)
                            : NULL;
    if (values)
        expect_arguments(loader, PDA_KIND_INPUT, work.id, values);
    else
        pda_lose(loader, "delayed send", entry_name(loader), "is dropped");
}

static void load_async(pda_loader *loader) {
    enum { REMAINING = 1, INSTANCE, ORPHANED };
    pda_message work = begin_work(loader, PDA_MESSAGE_ASYNC);
    work.id = pda_saved_id(loader, loader->reader.entry.name, loader->tables->kinds[PDA_KIND_ACTION]);
    work.target = pda_entry_value(loader, INSTANCE);
    work.due = pda_due_after(loader, pda_entry_value(loader, REMAINING));
    work.given =
        pda_entry_value(loader, ORPHANED) || (!work.frame && (loader->entity.scoped || work.due == PDA_NOT_DUE));
    if (work.given) work.due = loader->run->clock + 1;
    bool is_known = loader->entity.alive && work.id != PDA_NO_ID && loader->tables->shape.begins_word;
    pda_value *values = is_known ? add_work(loader, &work) : NULL;
    if (values) expect_arguments(loader, PDA_KIND_ACTION, work.id, values);
    if (values && work.given == pda_entry_value(loader, ORPHANED)) return;
    pda_loss loss = {loader->entity.saved, "async action", entry_name(loader),
                     values ? "ends on the next tick" : "ends here, with no event", values ? 0 : (uint64_t)work.target};
    loader->lost = true;
    if (loader->def.lost) loader->def.lost(loader->def.user, &loss);
}

static void load_waiting(pda_loader *loader) {
    enum { TIMED = 1, DURATION, SOURCE };
    const pda_tables *tables = loader->tables;
    pda_message work = begin_work(loader, PDA_MESSAGE_PUSH);
    work.id = pda_saved_state(loader, loader->reader.entry.name);
    work.given = pda_entry_value(loader, TIMED) != 0;
    work.sender = pda_load_handle(loader, pda_entry_value(loader, SOURCE));
    bool fits = work.id && pda_type_has(tables, PDA_TYPE_STATE, work.id) && tables->states[work.id].channel &&
                pda_in_range(tables->states[work.id].bearers, loader->run->self->character);
    pda_value *values = fits ? add_work(loader, &work) : NULL;
    if (!values) {
        pda_lose(loader, "waiting push", entry_name(loader), "is dropped");
        add_return(loader, false);
        return;
    }
    values[0] = work.given ? pda_max(pda_entry_value(loader, DURATION), 1) : 0;
    expect_arguments(loader, PDA_KIND_STATE, work.id, values + 1);
}

static void load_call(pda_loader *loader) {
    const pda_building *entity = &loader->entity;
    pda_message work = begin_work(loader, PDA_MESSAGE_CALL);
    pda_value saved = pda_entry_value(loader, 1);
    int callee = saved > 0 && saved < entity->frame_count ? entity->places[saved] : PDA_NO_PLACE;
    pda_tray pending = pda_pending_of(loader->run);
    for (uint32_t i = 0; i < pending.count; i++)
        if (pda_tray_at(&pending, i)->callee == callee) pda_refuse(loader, PDA_DAMAGED);
    work.callee = (uint8_t)callee;
    if (callee == PDA_NO_PLACE || loader->run->self->frames[callee] >= PDA_FRAME_BASE)
        add_return(loader, false);
    else if (work.code)
        add_work(loader, &work);
}

static void load_request(pda_loader *loader) {
    pda_id input = pda_saved_id(loader, loader->reader.entry.name, loader->tables->kinds[PDA_KIND_INPUT]);
    if (input == PDA_NO_ID || !loader->tables->inputs[input].buffer) {
        pda_lose(loader, "request", entry_name(loader), "is dropped");
        return;
    }
    pda_value *words = pda_request_words(loader->run);
    words[0] = pda_pack(pda_due_after(loader, pda_max(pda_entry_value(loader, 0), 0)), input + 1);
    words[1] = pda_load_handle(loader, pda_entry_value(loader, 1));
    expect_arguments(loader, PDA_KIND_INPUT, input, words + 2);
}

static void load_pattern(pda_loader *loader) {
    enum { AUTOMATON, PROGRESS, REMAINING };
    const pda_tables *tables = loader->tables;
    pda_id input = pda_saved_id(loader, loader->reader.entry.name, tables->kinds[PDA_KIND_INPUT]);
    pda_value progress = pda_entry_value(loader, PROGRESS);
    for (uint32_t i = 0; i < tables->patterns_count; i++) {
        const pda_pattern *pattern = &tables->patterns[i];
        if (pattern->input != input || pda_pattern_signature(tables, pattern) != pda_entry_value(loader, AUTOMATON))
            continue;
        if (progress <= 0 || progress >= pattern->moves.count / pattern->symbols) break;
        pda_pattern_words(loader->run)[i] =
            pda_pack(pda_due_after(loader, pda_entry_value(loader, REMAINING)), (uint32_t)progress);
        return;
    }
    pda_lose(loader, "progress of", entry_name(loader), "is dropped");
}

void pda_load_work(pda_loader *loader) {
    if (loader->entity.alive) pda_close_stack(loader);
    switch (loader->reader.entry.kind) {
    case PDA_ENTRY_SCRIPT: load_script(loader); return;
    case PDA_ENTRY_DELAYED: load_send(loader); break;
    case PDA_ENTRY_ASYNC: load_async(loader); break;
    case PDA_ENTRY_WAITING: load_waiting(loader); break;
    case PDA_ENTRY_CALL: load_call(loader); break;
    case PDA_ENTRY_RETURN: add_return(loader, pda_entry_value(loader, 1)); break;
    case PDA_ENTRY_REQUEST: load_request(loader); break;
    default: load_pattern(loader); break;
    }
    loader->entity.scoped = loader->entity.scripted = false;
}
