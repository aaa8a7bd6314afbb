/* The hooks, and the question "would this input be taken?". That is answered by really running the entity's next tick
 * and the input, with nobody told, and then putting the entity back as it was. */
#include "addons/image/image.h"

const char *pda_why_name(pda_why why) {
    static const char *const names[] = {
        [PDA_WHY_NONE] = "none",
        [PDA_WHY_UNHANDLED] = "unhandled",
        [PDA_WHY_BLOCKED] = "blocked",
        [PDA_WHY_SUSPENDED] = "suspended",
        [PDA_WHY_WINDOW] = "outside its window",
        [PDA_WHY_GUARD] = "guard is false",
        [PDA_WHY_COOLDOWN] = "on cooldown",
        [PDA_WHY_COST] = "cannot pay",
        [PDA_WHY_IMMUNE] = "immune",
        [PDA_WHY_GONE] = "gone",
        [PDA_WHY_UNFIT] = "does not fit",
        [PDA_WHY_INTERCEPTED] = "intercepted",
        [PDA_WHY_NO_TIME] = "no time",
        [PDA_WHY_KEPT] = "already there",
        [PDA_WHY_NO_ROOM] = "no room",
    };
    return (size_t)why < sizeof names / sizeof names[0] ? names[why] : NULL;
}

void pda_set_trace(pda_world *world, pda_trace_fn *trace, void *user) {
    if (!world || world->busy) return;
    world->trace = trace;
    world->trace_user = user;
    world->workers->run.tracing = trace != NULL;
}

void pda_set_draw(pda_world *world, pda_draw_fn *draw, void *user) {
    if (!world || world->busy) return;
    world->draw = draw;
    world->draw_user = user;
}

/* A transition's own reason says more than that its frame was never asked. */
static int weight(pda_why why) {
    return why == PDA_WHY_UNHANDLED ? 0 : why == PDA_WHY_SUSPENDED ? 1 : why == PDA_WHY_BLOCKED ? 2 : 3;
}

static void listen(void *user, const pda_step *step) {
    pda_explanation *found = user;
    if (found[0].taken) return;
    pda_explanation here = {
        .why = step->why, .state = step->state, .other = step->other, .file = step->file, .line = step->line};
    if (step->kind == PDA_STEP_DECLINED && weight(step->why) > weight(found[0].why)) found[0] = here;
    if (step->kind == PDA_STEP_BUFFERED) found[0].buffered = true;
    if (step->kind == PDA_STEP_TRANSITION) found[1] = here;
    if (step->kind != PDA_STEP_TAKEN) return;
    found[0] = found[1];
    found[0].taken = true;
}

static pda_explanation rehearse(pda_run *run, pda_id input, pda_value *arguments, pda_entity sender) {
    /* The answer so far, and the last transition that fired. */
    pda_explanation found[2] = {{.why = PDA_WHY_UNHANDLED, .file = ""}};
    uint32_t slot = run->slot;
    pda_wake(pda_worker_of(run), &slot, 1);
    if (run->self->flags & PDA_RECORD_DEAD) return (pda_explanation){.why = PDA_WHY_GONE, .file = ""};
    pda_world_of(run)->trace = listen;
    pda_world_of(run)->trace_user = found;
    run->tracing = true;
    pda_receive(run, input, arguments, sender);
    return found[0];
}

pda_status pda_explain(pda_world *world, pda_entity entity, pda_id input, const pda_value *arguments, size_t count,
                       pda_entity sender, pda_explanation *explanation) {
    if (!explanation) return PDA_BAD_ARGUMENT;
    *explanation = (pda_explanation){.file = ""};
    pda_status status = sender < 0 ? PDA_BAD_VALUE : pda_check_send(world, entity, input, arguments, count);
    if (status != PDA_OK) return status;
    pda_publish(world);
    pda_value values[PDA_MOST_VALUES];
    pda_copy_values(values, arguments, count);
    pda_save_image(world, pda_slot(entity), world->sandbox);

    pda_worker *worker = world->workers, before = *worker;
    pda_trace_fn *trace = world->trace;
    void *trace_user = world->trace_user;
    worker->muted = true;
    pda_set_busy(world, true);
    worker->run.tracing = false;
    worker->run.clock = ++world->clock;
    pda_focus(&worker->run, pda_slot(entity));
    *explanation = rehearse(&worker->run, input, values, sender);

    *worker = before;
    world->clock--;
    pda_set_busy(world, false);
    world->trace = trace;
    world->trace_user = trace_user;
    pda_drop_pages(world, pda_slot(entity));
    pda_load_image(world, pda_slot(entity), world->sandbox);
    return PDA_OK;
}
