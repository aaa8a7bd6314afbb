/* The order of checking, and the checker's services to scenarios. */
#include "check/checker.h"
#include "check/warnings.h"
#include "pda/pda.h"

enum { DEFAULT_TICK_RATE = 60, MOST_TICK_RATE = 100000 };

static void check_tick_rate(Checker *checker, const Document *document) {
    const Snippet *first = NULL;
    checker->model->tick_rate = DEFAULT_TICK_RATE;
    EACH (Element, root, document->roots) {
        const Snippet *setting = element_setting(root, "tick-rate");
        uint32_t rate = (uint32_t)read_whole(checker, setting, 1, MOST_TICK_RATE, 0);
        if (rate && !first) {
            first = setting;
            checker->model->tick_rate = rate;
        }
        if (!rate || rate == checker->model->tick_rate) continue;
        Diagnostic *diagnostic =
            REPORT(checker, CONFLICT, setting->span, "this `tick-rate` is %u, but another file's is %u", rate,
                   checker->model->tick_rate);
        HINT(checker, diagnostic, "state it in one file only");
        report_remark(checker->diagnostics, diagnostic, first->span, "the other is here");
    }
}

static void declare_reasons(Checker *checker) {
    Enum *reason = NEW(checker->arena, Enum);
    reason->decl.name = "Reason";
    for (const char *name; (name = pda_reason_name((pda_reason)reason->values.count));)
        PUSH(checker->arena, reason->values, name);
    map_put(checker->arena, &checker->enums, reason->decl.name, reason);
    PUSH(checker->arena, checker->model->enums, reason);
}

static bool met_limit(const Diagnostics *diagnostics) {
    EACH (Diagnostic, diagnostic, diagnostics->all)
        if (diagnostic->code == CODE_LIMIT) return true;
    return false;
}

/* False if what was declared is too large or too deep to go on with. */
static bool declare_all(Checker *checker, const Document *document) {
    check_tick_rate(checker, document);
    declare_reasons(checker);
    EACH (Element, element, document->declarations) declare_global(checker, element);
    declare_characters(checker, document);
    if (met_limit(checker->diagnostics)) return false;
    declare_states(checker, document);
    if (met_limit(checker->diagnostics)) return false;
    index_words(checker);
    return true;
}

static void check_all(Checker *checker, const Document *document) {
    Model *model = checker->model;
    check_globals(checker, document);
    EACH (Character, character, model->characters) check_character(checker, character);
    EACH (Callable, callable, checker->all_callables) check_callable(checker, callable, (Span){0});
    EACH (State, state, model->states)
        if (!state->parent) check_frame(checker, state);
    for (uint32_t id = 1; id < model_state_end(model); id++) check_state(checker, model_state(model, id));
    check_base_frames(checker);
    EACH (Character, character, model->characters) check_cycles(checker, character);
    check_patterns(model, checker->diagnostics, checker->rules, checker->patterns);
}

Model *check_file(Diagnostics *diagnostics, const char *path, const ParseOptions *options) {
    uint32_t errors = diagnostics->errors;
    const Document *document = parse_document(diagnostics, path, options);
    if (document->incomplete) return NULL;
    Model *model = NEW(diagnostics->arena, Model);
    Checker *checker = model->checker = NEW(diagnostics->arena, Checker);
    checker->model = model;
    checker->arena = model->arena = diagnostics->arena;
    checker->diagnostics = diagnostics;
    model->fingerprint = document_fingerprint(document);
    EACH (Source, source, document->sources) PUSH(model->arena, model->sources, source);
    if (declare_all(checker, document)) check_all(checker, document);
    if (diagnostics->errors == errors) check_tooltips(checker);
    if (diagnostics->errors == errors) check_warnings(model, diagnostics);
    return diagnostics->errors == errors ? model : NULL;
}

static Context outside_context(Model *model, Diagnostics *diagnostics) {
    model->checker->diagnostics = diagnostics;
    return (Context){.checker = model->checker,
                     .what = "a scenario",
                     .allowed = READS_CLOCK | READS_OTHERS | READS_QUERIES,
                     .outside = true};
}

Expr *check_outside_expression(Model *model, Diagnostics *diagnostics, const Node *node, Locals locals,
                               const Type *expected) {
    Context context = outside_context(model, diagnostics);
    for (uint32_t i = locals.count; i-- > 0;) add_local(&context, locals.items[i]);
    Expr *expr = check_typed(&context, node, expected ? *expected : TYPE_OF(ERROR));
    return is_error(expr) ? NULL : expr;
}

const Match *check_outside_match(Model *model, Diagnostics *diagnostics, const Snippet *text) {
    return read_match(outside_context(model, diagnostics).checker, text, false);
}

const State *check_outside_state(Model *model, Diagnostics *diagnostics, const Snippet *name,
                                 const Character *character) {
    Context context = outside_context(model, diagnostics);
    context.character = context.home = character;
    return read_state(&context, name, AS_TOP_LEVEL);
}
