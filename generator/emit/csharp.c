/* Types and members are in PascalCase and parameters take `@`, so no name of a designer's can be a keyword. Arguments
 * travel on the stack, so a call allocates nothing. */
#include "emit/csharp.h"

#include <ctype.h>
#include <inttypes.h>

#include "emit/source.h"

typedef struct Sharp {
    const Program *program;
    Arena *arena;
    Text text;
    const char *space; /* "global::GameTables" */
    Map types, members;
    Names enums;
} Sharp;

/* "Send" and "heavy_blow" give "SendHeavyBlow". */
static const char *pascal_name(Sharp *sharp, Map *taken, const char *verb, const char *name) {
    Text text = {.arena = sharp->arena};
    text_add(&text, verb);
    bool starts_word = true;
    for (const char *at = c_identifier(sharp->arena, name); *at; at++) {
        if (*at != '_') text_char(&text, (char)(starts_word ? toupper((unsigned char)*at) : *at));
        starts_word = *at == '_';
    }
    bool needs_start = !text.length || isdigit((unsigned char)text.bytes[0]);
    return c_unique(sharp->arena, taken,
                    arena_format(sharp->arena, "%s%s", needs_start ? "_" : "", text_string(&text)));
}

static const char *member(Sharp *sharp, const char *verb, const char *name) {
    return pascal_name(sharp, &sharp->members, verb, name);
}

static const char *type_of(const Sharp *sharp, Type type) {
    static const char *const names[] = {
        [TYPE_NUMBER] = "Pda.Number", [TYPE_TIME] = "Pda.Number", [TYPE_BOOL] = "bool",
        [TYPE_ENTITY] = "Pda.Entity", [TYPE_STATE] = "State",     [TYPE_TEXT] = "Pda.Text"};
    return type.kind == TYPE_ENUM ? sharp->enums.items[type.enumeration->decl.id] : names[type.kind];
}

static const char *packed(const Sharp *sharp, Type type, const char *value) {
    if (type.kind == TYPE_BOOL) return arena_format(sharp->arena, "%s ? 1 : 0", value);
    if (type.kind == TYPE_STATE || type.kind == TYPE_ENUM) return arena_format(sharp->arena, "(long)%s", value);
    return arena_format(sharp->arena, "%s.Raw", value);
}

static const char *unpacked(const Sharp *sharp, Type type, const char *raw) {
    if (type.kind == TYPE_BOOL) return arena_format(sharp->arena, "%s != 0", raw);
    if (type.kind == TYPE_STATE || type.kind == TYPE_ENUM)
        return arena_format(sharp->arena, "(%s)%s", type_of(sharp, type), raw);
    return arena_format(sharp->arena, "new %s(%s)", type_of(sharp, type), raw);
}

typedef struct Signature {
    Text declared; /* ", Pda.Number @amount" */
    Text packed;   /* a statement for each */
    Text unpacked; /* ", new Pda.Number(arguments[0])" */
} Signature;

static Signature signature_of(const Sharp *sharp, const Parameters *parameters) {
    static const char *const own[] = {"entity", "sender", "arguments", "e"};
    Arena *arena = sharp->arena;
    Signature signature = {{.arena = arena}, {.arena = arena}, {.arena = arena}};
    Map taken = {0};
    for (size_t i = 0; i < COUNT_OF(own); i++) c_unique(arena, &taken, own[i]);
    EACH (Parameter, parameter, *parameters) {
        const char *name = arena_format(arena, "@%s", c_unique(arena, &taken, parameter->decl.name));
        const char *place = arena_format(arena, "arguments[%u]", parameter->decl.id);
        text_format(&signature.declared, ", %s %s", type_of(sharp, parameter->type), name);
        text_format(&signature.packed, "            %s = %s;\n", place, packed(sharp, parameter->type, name));
        text_format(&signature.unpacked, ", %s", unpacked(sharp, parameter->type, place));
    }
    return signature;
}

static const char *without_first_comma(const Text *list) {
    return list->length ? list->bytes + sizeof ", " - 1 : "";
}

static void write_ids(Sharp *sharp, pda_kind kind, const char *type) {
    const pda_tables *tables = &sharp->program->tables;
    pda_rows rows = tables->kinds[kind];
    Map taken = {0};
    text_format(&sharp->text, "    public enum %s : uint\n    {\n", type);
    for (uint32_t id = 0; id < rows.count; id++) {
        const char *name = kind == PDA_KIND_STATE && !id ? "None" : tables->decls[rows.first + id].name;
        text_format(&sharp->text, "        %s = %u,\n", pascal_name(sharp, &taken, "", name), id);
    }
    text_add(&sharp->text, "    }\n\n");
}

static void write_enums(Sharp *sharp) {
    PUSH(sharp->arena, sharp->enums, "Pda.Reason");
    EACH (Enum, enumeration, sharp->program->model->enums) {
        if (!enumeration->decl.id) continue;
        const char *type = pascal_name(sharp, &sharp->types, "", enumeration->decl.name);
        PUSH(sharp->arena, sharp->enums, arena_format(sharp->arena, "%s.%s", sharp->space, type));
        text_format(&sharp->text, "    public enum %s\n    {\n", type);
        Map taken = {0};
        EACH (const char, value, enumeration->values)
            text_format(&sharp->text, "        %s,\n", pascal_name(sharp, &taken, "", value));
        text_add(&sharp->text, "    }\n\n");
    }
}

static void write_handler(Sharp *sharp, Text *calls, const GameAction *action, const char *verb, const char *kind) {
    Signature signature = signature_of(sharp, &action->parameters);
    const char *name = member(sharp, verb, action->decl.name);
    text_format(&sharp->text, "        public virtual void %s(Pda.Event e%s) { }\n", name,
                text_string(&signature.declared));
    text_format(calls, "                    if (e->Kind == Pda.EventKind.%s) handlers.%s(*e%s);\n", kind, name,
                text_string(&signature.unpacked));
}

/* Gives the cases that call them. */
static Text write_handlers(Sharp *sharp) {
    Text cases = {.arena = sharp->arena};
    text_add(&sharp->text, "    /// <summary>Override those that the game shows.</summary>\n"
                           "    public class Handlers\n    {\n"
                           "        public virtual void Spawned(Pda.Event e) { }\n"
                           "        public virtual void Despawned(Pda.Event e) { }\n"
                           "        public virtual void Fault(Pda.Event e) { }\n");
    EACH (GameAction, action, sharp->program->model->game_actions) {
        text_format(&cases, "                case %u:\n", action->decl.id);
        write_handler(sharp, &cases, action, action->async ? "Begin" : "On", action->async ? "Begin" : "Action");
        if (action->async) write_handler(sharp, &cases, action, "End", "End");
        text_add(&cases, "                    break;\n");
    }
    text_add(&sharp->text, "    }\n\n");
    return cases;
}

static void write_dispatch(Sharp *sharp, const Text *cases) {
    text_format(&sharp->text,
                "\n        /// <summary>Hands each of the last tick's events to its handler.</summary>\n"
                "        public void Dispatch(Handlers handlers)\n        {\n"
                "            Pda.Event* e;\n"
                "            for (int i = 0; (e = EventAt(i)) != null; i++)\n            {\n"
                "                long* arguments = e->Arguments;\n"
                "                if (e->Kind == Pda.EventKind.Spawn) handlers.Spawned(*e);\n"
                "                else if (e->Kind == Pda.EventKind.Despawn) handlers.Despawned(*e);\n"
                "                else if (e->Kind == Pda.EventKind.Fault) handlers.Fault(*e);\n"
                "                else switch (e->Id)\n                {\n%s"
                "                default: break;\n                }\n            }\n        }\n",
                text_string(cases));
}

static void write_senders(Sharp *sharp) {
    EACH (Input, input, sharp->program->model->inputs) {
        Signature signature = signature_of(sharp, &input->parameters);
        uint32_t count = input->parameters.count;
        text_format(
            &sharp->text,
            "\n        public void %s(Pda.Entity entity%s, Pda.Entity sender = default(Pda.Entity))\n        {\n",
            member(sharp, "Send", input->decl.name), text_string(&signature.declared));
        if (count) text_format(&sharp->text, "            long* arguments = stackalloc long[%u];\n", count);
        text_format(&sharp->text, "%s            Post(entity, %u, %s, %u, sender);\n        }\n",
                    text_string(&signature.packed), input->decl.id, count ? "arguments" : "null", count);
    }
}

static void write_accessors(Sharp *sharp) {
    EACH (Key, key, sharp->program->model->attribute_keys) {
        if (key->is_list) continue;
        const char *type = type_of(sharp, key->type), *read = arena_format(sharp->arena, "Read(entity, %u)", key->id);
        text_format(&sharp->text, "\n        public %s %s(Pda.Entity entity) => %s;\n", type,
                    member(sharp, "Get", key->name), unpacked(sharp, key->type, read));
        text_format(&sharp->text, "        public void %s(Pda.Entity entity, %s value) => Write(entity, %u, %s);\n",
                    member(sharp, "Set", key->name), type, key->id, packed(sharp, key->type, "value"));
    }
}

static void write_queries(Sharp *sharp) {
    Text cases = {.arena = sharp->arena};
    EACH (Query, query, sharp->program->model->queries) {
        Signature signature = signature_of(sharp, &query->parameters);
        const char *name = member(sharp, "Answer", query->decl.name), *type = type_of(sharp, query->type);
        text_format(&sharp->text, "\n        protected virtual %s %s(%s) => default(%s);\n", type, name,
                    without_first_comma(&signature.declared), type);
        const char *call = arena_format(sharp->arena, "%s(%s)", name, without_first_comma(&signature.unpacked));
        text_format(&cases, "            case %u: return %s;\n", query->decl.id, packed(sharp, query->type, call));
    }
    if (!cases.length) return;
    text_format(&sharp->text,
                "\n        protected sealed override long Answer(uint query, long* arguments)\n        {\n"
                "            switch (query)\n            {\n%s"
                "            default: return 0;\n            }\n        }\n",
                text_string(&cases));
}

static void open_world(Sharp *sharp) {
    text_format(&sharp->text,
                "    /// <summary>Takes the bytes of the .pda file that was written with this one.</summary>\n"
                "    public unsafe class World : Pda.World\n    {\n"
                "        public World(byte[] bytecode, Pda.WorldOptions options = default(Pda.WorldOptions))\n"
                "            : base(bytecode, 0x%016" PRIx64 "UL, options) { }\n\n"
                "        public Pda.Entity Spawn(Character character) => SpawnById((uint)character);\n"
                "        public void Push(Pda.Entity entity, State state) => PushById(entity, (uint)state);\n"
                "        public bool Is(Pda.Entity entity, Character character) => IsById(entity, (uint)character);\n"
                "        public bool InState(Pda.Entity entity, State state) => InStateById(entity, (uint)state);\n"
                "        public Pda.CooldownInfo CooldownOf(Pda.Entity entity, Cooldown cooldown) =>\n"
                "            CooldownById(entity, (uint)cooldown);\n",
                sharp->program->model->fingerprint);
}

Text emit_csharp(const Program *program, const char *stem) {
    static const char *const own[] = {"Pda", "World", "Handlers", "Character", "State", "Cooldown"};
    Arena *arena = program->model->arena;
    Sharp sharp = {.program = program, .arena = arena, .text = {.arena = arena}};
    for (size_t i = 0; i < COUNT_OF(own); i++) c_unique(arena, &sharp.types, own[i]);
    const char *space = pascal_name(&sharp, &sharp.types, "", emit_tables_symbol(arena, stem));
    sharp.space = arena_format(arena, "global::%s", space);
    write_banner(&sharp.text, program);
    text_format(&sharp.text, "namespace %s\n{\n", space);
    write_ids(&sharp, PDA_KIND_CHARACTER, "Character");
    write_ids(&sharp, PDA_KIND_STATE, "State");
    write_ids(&sharp, PDA_KIND_COOLDOWN, "Cooldown");
    write_enums(&sharp);
    Text cases = write_handlers(&sharp);
    open_world(&sharp);
    write_senders(&sharp);
    write_accessors(&sharp);
    write_queries(&sharp);
    write_dispatch(&sharp, &cases);
    text_add(&sharp.text, "    }\n}\n");
    return sharp.text;
}
