/* A clock has a horizon only if every use of it is a comparison with a constant, or a `min` with one. Any other use,
 * such as storing it in an attribute, keeps it exact. */
#include "prove/horizon.h"

/* Between ticks, `now` reads up to this much behind the world's clock. */
enum { NOW_LAG = 2 };

typedef struct Survey {
    Horizons horizons;
    const Expr *excused; /* the clock in the comparison that was just visited */
} Survey;

static bool is_clock(const Expr *expr) {
    return expr->kind == EXPR_NOW || expr->kind == EXPR_ELAPSED;
}

static int64_t *horizon_of(Survey *survey, const Expr *clock) {
    return clock->kind == EXPR_NOW ? &survey->horizons.now : &survey->horizons.ages[clock->state->decl.id];
}

static void reach_past(int64_t *horizon, const Expr *time) {
    if (time && time->kind == EXPR_CONSTANT) *horizon = pda_max(*horizon, time->value / PDA_ONE + 1);
}

static bool levels_off(const Expr *expr) {
    if (expr->kind != EXPR_OPERATOR) return false;
    switch (expr->op) {
    case PDA_OP_EQ:
    case PDA_OP_NE:
    case PDA_OP_LT:
    case PDA_OP_LE:
    case PDA_OP_GT:
    case PDA_OP_GE:
    case PDA_OP_MIN: return expr->operands.count == 2;
    default: return false;
    }
}

static void note_use(const Expr *expr, void *user) {
    Survey *survey = user;
    if (is_clock(expr) && expr != survey->excused) {
        *horizon_of(survey, expr) = NO_HORIZON;
        if (expr->kind == EXPR_NOW) survey->horizons.raw_now = expr;
    }
    if (is_clock(expr)) survey->excused = NULL;
    for (uint32_t side = 0; side < 2 && levels_off(expr); side++) {
        const Expr *clock = expr->operands.items[side], *other = expr->operands.items[1 - side];
        if (!is_clock(clock) || other->kind != EXPR_CONSTANT) continue;
        reach_past(horizon_of(survey, clock), other);
        survey->excused = clock;
    }
}

static void survey_state(Survey *survey, const State *state) {
    state_walk_exprs(state, note_use, survey);
    EACH (Transition, transition, state->transitions) {
        reach_past(&survey->horizons.ages[state->decl.id], transition->from);
        reach_past(&survey->horizons.ages[state->decl.id], transition->until);
    }
}

static void survey_character(Survey *survey, const Character *character) {
    EACH (Attribute, attribute, character->attributes) {
        expr_walk(attribute->value, note_use, survey);
        expr_walk(attribute->min, note_use, survey);
        expr_walk(attribute->max, note_use, survey);
    }
    EACH (Cooldown, cooldown, character->cooldowns) expr_walk(cooldown->time, note_use, survey);
}

static void survey_tables(Survey *survey, const Model *model) {
    for (uint32_t id = 1; id < model_state_end(model); id++) survey_state(survey, model_state(model, id));
    EACH (Character, character, model->characters) survey_character(survey, character);
    EACH (Function, function, model->functions) expr_walk(function->body, note_use, survey);
    EACH (Selector, selector, model->selectors) {
        const Expr *parts[] = {selector->around, selector->within, selector->where, selector->order};
        for (size_t i = 0; i < COUNT_OF(parts); i++) expr_walk(parts[i], note_use, survey);
    }
}

/* The `at` lines need no look, since they all lie before the horizon. */
static void survey_scenario(Survey *survey, const Scenario *scenario) {
    EACH (Claim, claim, scenario->claims) expr_walk(claim->condition, note_use, survey);
    EACH (Answer, answer, scenario->answers) expr_walk(answer->value, note_use, survey);
    EACH (Exploration, exploration, scenario->explorations) {
        const Call *call = exploration->call;
        EACH (Argument, argument, call->arguments) expr_walk(argument->value, note_use, survey);
        expr_walk(call->duration, note_use, survey);
        expr_walk(call->from, note_use, survey);
        expr_walk(call->value, note_use, survey);
    }
}

Horizons horizons_find(Arena *arena, const Scenario *scenario) {
    const Model *model = scenario->tables->model;
    Survey survey = {.horizons.ages = NEW_ARRAY(arena, int64_t, model_state_end(model))};
    survey_tables(&survey, model);
    survey_scenario(&survey, scenario);
    int64_t *now = &survey.horizons.now;
    if (*now && *now != NO_HORIZON) *now += NOW_LAG;
    *now = pda_max(*now, (int64_t)scenario->last_tick + 1);
    return survey.horizons;
}
