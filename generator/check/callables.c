/* Functions, queries and selectors. They share one table of names, since all are written as calls. */
#include "check/checker.h"

enum { DEFAULT_LIMIT = 256, MOST_LIMIT = 1 << 24 };

Callable *find_callable(const Context *context, const char *name) {
    for (const Character *character = context->character; character; character = character->parent) {
        Callable *callable = map_get(&character_source(character)->callables, name);
        if (callable) return callable;
    }
    return map_get(&context->checker->callables, name);
}

static void add_to_model(Checker *checker, Callable *callable) {
    Model *model = checker->model;
    if (callable->kind == CALLABLE_FUNCTION) {
        callable->decl.id = model->functions.count;
        callable->function.character = callable->character;
        callable->parameters = &callable->function.parameters;
        PUSH(checker->arena, model->functions, &callable->function);
    } else if (callable->kind == CALLABLE_QUERY) {
        callable->decl.id = model->queries.count;
        callable->parameters = &callable->query.parameters;
        PUSH(checker->arena, model->queries, &callable->query);
    } else {
        callable->decl.id = model->selectors.count;
        callable->selector.character = callable->character;
        callable->parameters = &callable->selector.parameters;
        PUSH(checker->arena, model->selectors, &callable->selector);
    }
}

void declare_callable(Checker *checker, const Element *element, Character *character) {
    static const char *const elements[] = {"function", "query", "selector"};
    size_t kind = 0;
    while (kind < COUNT_OF(elements) && !is_element(element, elements[kind])) kind++;
    if (kind == COUNT_OF(elements)) return;
    Callable *callable = NEW(checker->arena, Callable);
    if (!read_decl(checker, element, &callable->decl)) return;
    const Callable *first = find_callable(&(Context){.checker = checker, .character = character}, callable->decl.name);
    if (first && (first->character || !character)) {
        report_duplicate(checker, element->name, &callable->decl, &first->decl);
        return;
    }
    map_put(checker->arena, character ? &character_source(character)->callables : &checker->callables,
            callable->decl.name, callable);
    callable->kind = (CallableKind)kind;
    callable->lazy.element = element;
    callable->character = character;
    add_to_model(checker, callable);
    PUSH(checker->arena, checker->all_callables, callable);
}

static void check_has_position(Checker *checker, const Selector *selector) {
    if (!selector->of) return;
    for (const Character *character = selector->of; character; character = character->parent)
        if (element_setting(character_source(character)->element, "position")) return;
    HINT(checker,
         REPORT(checker, CONFLICT, selector->within->span, "`within` needs a position, and `%s` has none",
                selector->of->decl.name),
         "give that character position=\"x y\"");
}

static void check_selector(Context context, const Element *element, Selector *selector) {
    Checker *checker = context.checker;
    context.what = "a selector";
    context.allowed &= ~(uint32_t)READS_DRAWS;
    selector->of = find_setting(checker, &checker->characters, "character", element_setting(element, "of"));
    selector->limit = (uint32_t)read_whole(checker, element_setting(element, "limit"), 1, MOST_LIMIT, DEFAULT_LIMIT);
    selector->around = read_expr(&context, element_setting(element, "around"), TYPE_OF(ENTITY));
    selector->within = read_expr(&context, element_setting(element, "within"), TYPE_OF(NUMBER));
    if (selector->within)
        check_has_position(checker, selector);
    else
        refuse_setting(checker, element, "around", "means nothing without `within`");
    selector->it = new_local(checker, "it", TYPE_OF(ENTITY), selector->decl.span);
    selector->it->character = selector->of;
    add_local(&context, selector->it);
    selector->where = read_expr(&context, element_setting(element, "where"), TYPE_OF(BOOL));
    selector->order = read_expr(&context, element_setting(element, "order"), TYPE_OF(ERROR));
    if (selector->order) selector->order = require_quantity(&context, selector->order);
    context.inside->reads |= READS_OTHERS;
}

bool check_callable(Checker *checker, Callable *callable, Span used) {
    const Element *element = callable->lazy.element;
    if (!begin_lazy(checker, &callable->lazy, &callable->decl, used)) return callable->lazy.progress == CHECKED;
    Context context = {.checker = checker,
                       .what = "a function",
                       .allowed = READS_ANYTHING,
                       .inside = callable,
                       .character = callable->character,
                       .home = callable->character};
    check_parameters(checker, element, callable->parameters, true);
    EACH (Parameter, parameter, *callable->parameters) add_local(&context, parameter->local);
    if (callable->kind == CALLABLE_FUNCTION) {
        Expr *body = read_expr(&context, element_setting(element, "is"), TYPE_OF(ERROR));
        callable->function.body = body ? body : error_expr(&context, element->span);
    } else if (callable->kind == CALLABLE_QUERY) {
        read_value(&context, element, &callable->query.type);
        callable->reads = READS_QUERIES;
    } else {
        check_selector(context, element, &callable->selector);
    }
    if (!within_limit(checker, ++callable->height, LIMIT_CALL_NESTING, "functions that call one another",
                      callable->decl.span))
        callable->height = 0;
    if (!within_limit(checker, callable->calls, LIMIT_CALLS, "calls from one function", callable->decl.span))
        callable->calls = 0;
    end_lazy(checker, &callable->lazy);
    return true;
}
