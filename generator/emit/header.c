/* STEM.h: ids, enums and constants by name, typed senders, getters and setters, and the handlers of events and queries.
 * Every call goes through pda/bound.h, so it keeps working on a world that runs a later version of the tables. */
#include <ctype.h>
#include <string.h>

#include "emit/source.h"

typedef struct Header {
    const Model *model;
    Arena *arena;
    Text text;
    const char *prefix, *shout, *tables; /* "game", "GAME", "&game_tables" */
    Map taken;
    Names enums;
    Names ids[PDA_KIND_COUNT];
} Header;

static const char *function_name(Header *header, const char *verb, const char *name) {
    return c_unique(header->arena, &header->taken, arena_format(header->arena, "%s_%s%s", header->prefix, verb, name));
}

static const char *constant_name(Header *header, const char *kind, const char *name) {
    return c_unique(header->arena, &header->taken, arena_format(header->arena, "%s_%s_%s", header->shout, kind, name));
}

static const char *c_type(const Header *header, Type type) {
    static const char *const names[] = {
        [TYPE_NUMBER] = "pda_number", [TYPE_TIME] = "pda_time", [TYPE_BOOL] = "bool",
        [TYPE_ENTITY] = "pda_entity", [TYPE_STATE] = "pda_id",  [TYPE_TEXT] = "pda_text"};
    return type.kind == TYPE_ENUM ? header->enums.items[type.enumeration->decl.id] : names[type.kind];
}

/* What turns a pda_value into that type. */
static const char *c_cast(const Header *header, Type type) {
    bool narrow = type.kind == TYPE_BOOL || type.kind == TYPE_STATE || type.kind == TYPE_ENUM;
    return narrow ? arena_format(header->arena, "(%s)", c_type(header, type)) : "";
}

static void write_note(Header *header, const char *indent, const Decl *decl) {
    if (!decl->note) return;
    text_add(&header->text, indent);
    c_comment(&header->text, decl->note);
    text_char(&header->text, '\n');
}

/* ---- Names ---- */

static void write_ids(Header *header, const pda_tables *tables, pda_kind kind, const char *word) {
    pda_rows rows = tables->kinds[kind];
    uint32_t first = kind == PDA_KIND_STATE;
    if (first) PUSH(header->arena, header->ids[kind], NULL);
    if (rows.count == first) return;
    text_add(&header->text, "enum {\n");
    for (uint32_t id = first; id < rows.count; id++) {
        const char *name = constant_name(header, word, tables->decls[rows.first + id].name);
        PUSH(header->arena, header->ids[kind], name);
        text_format(&header->text, "    %s = %u,\n", name, id);
    }
    text_add(&header->text, "};\n");
}

static void write_variable_ids(Header *header) {
    bool any = false;
    EACH (State, state, header->model->states) {
        EACH (Variable, variable, state->variables) {
            const char *name = constant_name(
                header, "VAR", arena_format(header->arena, "%s_%s", state->full_name, variable->decl.name));
            text_format(&header->text, "%s    %s = %u,\n", any ? "" : "enum {\n", name, variable->decl.id);
            any = true;
        }
    }
    if (any) text_add(&header->text, "};\n");
}

static void write_enums(Header *header) {
    PUSH(header->arena, header->enums, "pda_reason");
    EACH (Enum, enumeration, header->model->enums) {
        if (!enumeration->decl.id) continue;
        const char *type = function_name(header, "", enumeration->decl.name);
        PUSH(header->arena, header->enums, type);
        write_note(header, "", &enumeration->decl);
        text_format(&header->text, "typedef enum %s {\n", type);
        EACH (const char, value, enumeration->values)
            text_format(&header->text, "    %s,\n", constant_name(header, enumeration->decl.name, value));
        text_format(&header->text, "} %s;\n", type);
    }
}

static void write_constants(Header *header) {
    EACH (Constant, constant, header->model->constants) {
        if (constant->is_list) continue;
        text_format(&header->text, "#define %s (", constant_name(header, "CONST", constant->decl.name));
        if (constant->type.kind == TYPE_NUMBER || constant->type.kind == TYPE_TIME)
            c_fixed(&header->text, constant->type.kind == TYPE_TIME ? "PDA_TICKS" : "PDA_NUMBER",
                    constant->values.items[0]);
        else
            c_integer(&header->text, constant->values.items[0]);
        text_add(&header->text, ")\n");
    }
}

/* ---- Calls ---- */

/* `$` stands for the prefix, and `@` for the tables. */
static const char GENERAL_CALLS[] =
    "/* The id that the world's own tables have for one of the above, for the calls of pda.h. */\n"
    "static inline pda_id $_id(const pda_world *world, pda_kind kind, pda_id id) {\n"
    "    return pda_translate_id(@, pda_world_tables(world), kind, id);\n}\n"
    "static inline pda_status $_spawn(pda_world *world, pda_id character, const pda_assignment *attributes, size_t "
    "count, pda_entity *entity) {\n"
    "    return pda_bound_spawn(world, @, character, attributes, count, entity);\n}\n"
    "static inline pda_status $_push(pda_world *world, pda_entity entity, pda_id state, const pda_push_def *def) {\n"
    "    return pda_bound_push(world, @, entity, state, def);\n}\n"
    "static inline bool $_is(const pda_world *world, pda_entity entity, pda_id character) {\n"
    "    return pda_bound_is(world, @, entity, character);\n}\n"
    "static inline bool $_in_state(const pda_world *world, pda_entity entity, pda_id state) {\n"
    "    return pda_bound_in_state(world, @, entity, state);\n}\n"
    "static inline pda_status $_cooldown(pda_world *world, pda_entity entity, pda_id cooldown, pda_cooldown_info "
    "*info) {\n"
    "    return pda_bound_get_cooldown(world, @, entity, cooldown, info);\n}\n"
    "static inline pda_status $_describe(const pda_world *world, pda_kind kind, pda_id id, pda_info *info) {\n"
    "    return pda_bound_describe(world, @, kind, id, info);\n}\n"
    "static inline pda_status $_describe_member(const pda_world *world, pda_kind kind, pda_id id, uint32_t member, "
    "pda_info *info) {\n"
    "    return pda_bound_describe_member(world, @, kind, id, member, info);\n}\n"
    "static inline pda_status $_describe_in(const pda_world *world, pda_id character, pda_kind kind, pda_id id, "
    "pda_info *info) {\n"
    "    return pda_bound_describe_in(world, @, character, kind, id, info);\n}\n"
    "/* An attribute or a cooldown, as this entity's character declares it. */\n"
    "static inline pda_status $_describe_for(pda_world *world, pda_entity entity, pda_kind kind, pda_id id, "
    "pda_info *info) {\n"
    "    return pda_bound_describe_for(world, @, entity, kind, id, info);\n}\n";

static void write_template(Header *header, const char *template) {
    for (; *template; template ++) {
        if (*template == '$' || *template == '@')
            text_add(&header->text, *template == '$' ? header->prefix : header->tables);
        else
            text_char(&header->text, *template);
    }
}

/* A declaration's parameters, in the three ways that they are written. */
typedef struct Signature {
    const char *declared; /* ", pda_number amount" */
    const char *packed;   /* "amount, (pda_value)school" */
    const char *unpacked; /* ", arguments[0], (game_School)arguments[1]" */
} Signature;

static Signature signature_of(Header *header, const Parameters *parameters) {
    Text declared = {.arena = header->arena}, packed = declared, unpacked = declared;
    Map taken = {0};
    EACH (Parameter, parameter, *parameters) {
        const char *name = c_plain_name(header->arena, &taken, parameter->decl.name),
                   *cast = c_cast(header, parameter->type);
        if (map_get(&header->taken, name))
            name = c_unique(header->arena, &taken, arena_format(header->arena, "%s_", name));
        text_format(&declared, ", %s %s", c_type(header, parameter->type), name);
        text_format(&packed, "%s%s%s", packed.length ? ", " : "", *cast ? "(pda_value)" : "", name);
        text_format(&unpacked, ", %sarguments[%u]", cast, parameter->decl.id);
    }
    return (Signature){text_string(&declared), text_string(&packed), text_string(&unpacked)};
}

static void write_input_call(Header *header, const Input *input, Signature signature, const char *verb,
                             const char *last_parameter, const char *callee, const char *last_argument) {
    uint32_t count = input->parameters.count;
    text_format(&header->text, "static inline pda_status %s(pda_world *world, pda_entity entity%s%s) {\n",
                function_name(header, verb, input->decl.name), signature.declared, last_parameter);
    if (count) text_format(&header->text, "    const pda_value arguments[] = {%s};\n", signature.packed);
    text_format(&header->text, "    return %s(world, %s, entity, %s, %s, %u, %s);\n}\n", callee, header->tables,
                header->ids[PDA_KIND_INPUT].items[input->decl.id], count ? "arguments" : "NULL", count, last_argument);
}

static void write_senders(Header *header) {
    EACH (Input, input, header->model->inputs) {
        Signature signature = signature_of(header, &input->parameters);
        write_note(header, "", &input->decl);
        write_input_call(header, input, signature, "send_", "", "pda_bound_send", "PDA_NONE");
        write_input_call(header, input, signature, "relay_", ", pda_entity sender", "pda_bound_send", "sender");
        write_input_call(header, input, signature, "explain_", ", pda_explanation *explanation", "pda_bound_explain",
                         "PDA_NONE, explanation");
    }
}

static void write_accessors(Header *header) {
    Text *text = &header->text;
    EACH (Key, key, header->model->attribute_keys) {
        if (key->is_list) continue;
        const char *id = header->ids[PDA_KIND_ATTRIBUTE].items[key->id], *type = c_type(header, key->type);
        const char *many = function_name(header, "fill_", key->name);
        text_format(text,
                    "static inline %s %s(pda_world *world, pda_entity entity) {\n    return %spda_bound_get(world, %s, "
                    "entity, %s);\n}\n",
                    type, function_name(header, "get_", key->name), c_cast(header, key->type), header->tables, id);
        text_format(
            text,
            "static inline pda_status %s(pda_world *world, const pda_entity *entities, const pda_value *values, size_t "
            "count) {\n    return pda_bound_set_many(world, %s, %s, entities, values, count);\n}\n",
            many, header->tables, id);
        text_format(text,
                    "static inline pda_status %s(pda_world *world, pda_entity entity, %s value) {\n    const pda_value "
                    "values[] = {(pda_value)value};\n    return %s(world, &entity, values, 1);\n}\n",
                    function_name(header, "set_", key->name), type, many);
    }
}

/* ---- Events and queries ---- */

static void write_handler(Header *header, Map *members, Text *cases, const GameAction *action, const char *prefix,
                          const char *kind) {
    Signature signature = signature_of(header, &action->parameters);
    const char *member =
        c_unique(header->arena, members, arena_format(header->arena, "%s_%s", prefix, action->decl.name));
    text_format(&header->text, "    void (*%s)(void *user, const pda_event *event%s);\n", member, signature.declared);
    text_format(cases, "        if (event->kind == %s && handlers->%s) handlers->%s(user, event%s);\n", kind, member,
                member, signature.unpacked);
}

static void write_handlers(Header *header) {
    Text cases = {.arena = header->arena};
    Map members = {0};
    write_template(header, "/* Any may be NULL. */\ntypedef struct $_handlers {\n");
    EACH (GameAction, action, header->model->game_actions) {
        write_note(header, "    ", &action->decl);
        text_format(&cases, "    case %s:\n", header->ids[PDA_KIND_ACTION].items[action->decl.id]);
        write_handler(header, &members, &cases, action, action->async ? "begin" : "on",
                      action->async ? "PDA_EVENT_BEGIN" : "PDA_EVENT_ACTION");
        if (action->async) write_handler(header, &members, &cases, action, "end", "PDA_EVENT_END");
        text_add(&cases, "        break;\n");
    }
    write_template(
        header, "    void (*spawned)(void *user, const pda_event *event);\n"
                "    void (*despawned)(void *user, const pda_event *event);\n"
                "    void (*fault)(void *user, const pda_event *event);\n"
                "} $_handlers;\n\n"
                "static inline void $_handle(const pda_world *world, const pda_event *event, const $_handlers "
                "*handlers, void *user) {\n"
                "    pda_value arguments[PDA_MAX_ARGUMENTS];\n"
                "    if (event->kind == PDA_EVENT_SPAWN && handlers->spawned) handlers->spawned(user, event);\n"
                "    if (event->kind == PDA_EVENT_DESPAWN && handlers->despawned) handlers->despawned(user, event);\n"
                "    if (event->kind == PDA_EVENT_FAULT && handlers->fault) handlers->fault(user, event);\n"
                "    if (event->kind > PDA_EVENT_END) return;\n"
                "    switch (pda_translate_call(pda_world_tables(world), @, PDA_KIND_ACTION, event->id, "
                "event->arguments, arguments)) {\n");
    text_add(&header->text, text_string(&cases));
    write_template(header,
                   "    default: break;\n    }\n}\n\n"
                   "/* Hands each of the last tick's events to its handler. */\n"
                   "static inline void $_dispatch(const pda_world *world, const $_handlers *handlers, void *user) {\n"
                   "    size_t count = 0;\n"
                   "    const pda_event *events = pda_events(world, &count);\n"
                   "    for (size_t i = 0; i < count; i++) $_handle(world, &events[i], handlers, user);\n}\n");
}

static void write_queries(Header *header) {
    Text cases = {.arena = header->arena};
    Map members = {0};
    write_template(header, "\n/* Set the world's `query` to $_answer, and its `query_user` to one of these. Any may be "
                           "NULL. */\ntypedef struct $_queries {\n");
    EACH (Query, query, header->model->queries) {
        Signature signature = signature_of(header, &query->parameters);
        const char *member = c_plain_name(header->arena, &members, query->decl.name);
        write_note(header, "    ", &query->decl);
        text_format(&header->text, "    %s (*%s)(void *user%s);\n", c_type(header, query->type), member,
                    signature.declared);
        text_format(&cases,
                    "    case %s:\n        if (queries->%s) answer = (pda_value)queries->%s(queries->user%s);\n        "
                    "break;\n",
                    header->ids[PDA_KIND_QUERY].items[query->decl.id], member, member, signature.unpacked);
    }
    write_template(header, "    void *user;\n} $_queries;\n\n"
                           "static inline pda_value $_answer(void *user, const pda_tables *tables, pda_id query, const "
                           "pda_value *given) {\n"
                           "    const $_queries *queries = (const $_queries *)user;\n"
                           "    pda_value arguments[PDA_MAX_ARGUMENTS], answer = 0;\n"
                           "    pda_info info;\n"
                           "    query = pda_translate_call(tables, @, PDA_KIND_QUERY, query, given, arguments);\n"
                           "    switch (query) {\n");
    text_add(&header->text, text_string(&cases));
    write_template(header, "    default: return 0;\n    }\n"
                           "    pda_describe(@, PDA_KIND_QUERY, query, &info);\n"
                           "    return pda_translate_value(@, tables, info.type, answer);\n}\n");
}

static Header open_header(const Program *program, const char *stem) {
    static const char *const own[] = {
        "tables", "id",       "spawn",   "push",   "is",       "in_state",        "cooldown",    "handlers",
        "handle", "dispatch", "queries", "answer", "describe", "describe_member", "describe_in", "describe_for"};
    Arena *arena = program->model->arena;
    const char *symbol = emit_tables_symbol(arena, stem);
    size_t length = strlen(symbol) - strlen("_tables");
    char *shout = arena_string(arena, symbol, length);
    for (char *letter = shout; *letter; letter++) *letter = (char)toupper((unsigned char)*letter);
    Header header = {.model = program->model,
                     .arena = arena,
                     .text = {.arena = arena},
                     .prefix = arena_string(arena, symbol, length),
                     .shout = shout,
                     .tables = arena_format(arena, "&%s", symbol)};
    for (size_t i = 0; i < COUNT_OF(own); i++) function_name(&header, "", own[i]);
    return header;
}

Text emit_header(const Program *program, const char *stem) {
    static const char *const kinds[] = {"CHARACTER", "STATE", "INPUT", "ACTION", "ATTRIBUTE", "COOLDOWN", "QUERY"};
    Header header = open_header(program, stem);
    Text *text = &header.text;
    const char *guard = constant_name(&header, "TABLES", "H");
    write_banner(text, program);
    text_format(text,
                "#ifndef %s\n#define %s\n\n#include \"pda/bound.h\"\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                guard, guard);
    write_template(&header, "/* For PDA_WORLD_DEF. */\nextern const pda_tables $_tables;\n\n/* ---- Names. Their "
                            "numbers change with the tables, so do not store them. ---- */\n\n");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        write_ids(&header, &program->tables, (pda_kind)kind, kinds[kind]);
    write_variable_ids(&header);
    write_enums(&header);
    write_constants(&header);
    text_add(text, "\n/* ---- Calls that take those names. See the calls of the same names in pda.h. ---- */\n\n");
    write_template(&header, GENERAL_CALLS);
    text_add(text, "\n/* ---- Inputs: `send` one, `relay` one on a sender's behalf, or `explain` what would become of "
                   "it. ---- */\n\n");
    write_senders(&header);
    text_add(text, "\n/* ---- Attributes: `get` gives the type's default for an entity that lacks it; `fill` sets many "
                   "at once. ---- */\n\n");
    write_accessors(&header);
    text_add(text, "\n/* ---- Events ---- */\n\n");
    write_handlers(&header);
    if (program->model->queries.count) write_queries(&header);
    text_add(text, "\n#ifdef __cplusplus\n}\n#endif\n#endif\n");
    return header.text;
}
