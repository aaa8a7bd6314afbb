#include "emit/engine.h"

#include <inttypes.h>

/* Each costs some hundred bytes of code and some hundredths of a second to compile. */
enum { MOST_OWN_PUSHES = 16 };

static void write_layout(Text *text, const pda_tables *tables) {
    pda_layout layout;
    pda_lay_out_record(tables, &layout);
    text_format(text, "#define PDA_OWN_LAYOUT .stride = %zu, .first_byte = %td, .layer_count = %u, \\\n", layout.stride,
                layout.first_byte, layout.layer_count);
    text_format(text, "    .first_hot = %td, .last_hot = %td, \\\n", layout.first_hot, layout.last_hot);
    text_format(text, "    .inline_cells = %u, .cell_bytes = %u, .cell_flags = 0x%x, \\\n", layout.inline_cells,
                layout.cell_bytes, layout.cell_flags);
    text_format(text, "    .request_offset = %u, .patterns_offset = %u, .record_end = %u, .cell_offsets = {%u",
                layout.request_offset, layout.patterns_offset, layout.record_end, layout.cell_offsets[0]);
    for (uint32_t cell = 1; cell < layout.inline_cells; cell++) text_format(text, ", %u", layout.cell_offsets[cell]);
    text_add(text, "}\n");
}

static void survey_states(const pda_tables *tables, pda_usage *usage) {
    for (uint32_t id = 1; id < tables->states_count; id++) {
        const pda_state *state = &tables->states[id];
        usage->traits |= state->traits;
        usage->state_flags |= state->flags;
        usage->timers = (uint32_t)pda_max(usage->timers, state->timers.count);
        usage->priorities |= state->priority != 0;
        usage->base_traits |=
            tables->states[state->top].flags & PDA_STATE_CAN_BE_BASE && state->traits & ~tables->pushed_only;
    }
}

static pda_usage usage_of(const pda_tables *tables) {
    pda_usage usage = {.pending = tables->shape.pends, .least_bases = UINT8_MAX};
    survey_states(tables, &usage);
    for (uint32_t id = 0; id < tables->inputs_count; id++) {
        usage.input_flags |= tables->inputs[id].flags;
        usage.blocks |= tables->inputs[id].blockers != 0;
        usage.inexact_blocks |= !(tables->inputs[id].flags & PDA_INPUT_BLOCK_IS_FINAL);
    }
    for (uint32_t id = 0; id < tables->characters_count; id++) {
        const pda_character *character = &tables->characters[id];
        usage.least_bases = (uint32_t)pda_min(usage.least_bases, character->bases.count);
        usage.most_bases = (uint32_t)pda_max(usage.most_bases, character->bases.count);
        usage.moving_bounds |= character->moving.count != 0;
    }
    for (uint32_t row = 0; row < tables->modifiers_count; row++) {
        usage.modifier_groups |= tables->modifiers[row].group != 0;
        usage.multipliers |= tables->modifiers[row].parts >> PDA_MODIFIER_MULTIPLY & 1;
    }
    return usage;
}

static void write_usage(Text *text, pda_usage usage) {
    text_format(text, "#define PDA_OWN_USAGE .traits = 0x%" PRIx64 ", .state_flags = 0x%x, .input_flags = 0x%x, \\\n",
                usage.traits, usage.state_flags, usage.input_flags);
    text_format(text, "    .timers = %u, .least_bases = %u, .most_bases = %u, .base_traits = %d, \\\n", usage.timers,
                usage.least_bases, usage.most_bases, usage.base_traits);
    text_format(text, "    .blocks = %d, .priorities = %d, .pending = %d, .moving_bounds = %d, \\\n", usage.blocks,
                usage.priorities, usage.pending, usage.moving_bounds);
    text_format(text, "    .modifier_groups = %d, .multipliers = %d, .inexact_blocks = %d\n", usage.modifier_groups,
                usage.multipliers, usage.inexact_blocks);
}

/* A state that is given to a push as a value is likely to be pushed in its turn. */
static void count_mentions(const Ir *ir, void *user) {
    uint32_t *mentions = user;
    if (ir->kind != IR_OPERATION || ir->operation != PDA_RUN_push) return;
    EACH (Ir, operand, ir->operands)
        if (operand->kind == IR_CONSTANT && operand->meaning == MEANING_STATE) mentions[operand->value]++;
}

/* Those that are pushed from the most places get a push of their own. */
static void write_pushes(Unit *unit) {
    const pda_tables *tables = &unit->program->tables;
    uint32_t *mentions = NEW_ARRAY(unit->arena, uint32_t, tables->states_count);
    EACH (IrFunction, function, unit->program->functions) ir_walk(function->body, count_mentions, mentions);
    text_add(&unit->text, "#define PDA_OWN_PUSHES(X)");
    mentions[0] = 0;
    for (uint32_t count = 0; count < MOST_OWN_PUSHES; count++) {
        uint32_t best = 0;
        for (uint32_t id = 1; id < tables->states_count; id++)
            if (tables->states[id].top == id && mentions[id] > mentions[best]) best = id;
        if (!best) break;
        text_format(&unit->text, " \\\n    X(%s)", unit->states.items[best]);
        mentions[best] = 0;
    }
    text_char(&unit->text, '\n');
}

void write_engine(Unit *unit, const char *symbol) {
    text_format(&unit->text, "\n/* What the engine is compiled for */\n#define PDA_OWN_TABLES %s\n", symbol);
    write_layout(&unit->text, &unit->program->tables);
    write_usage(&unit->text, usage_of(&unit->program->tables));
    write_pushes(unit);
    text_add(&unit->text, "#include \"pda/engine.h\"\n");
}
