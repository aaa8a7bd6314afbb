-- Pushdown's runtime from LuaJIT and LÖVE, by name. It runs the file that `pdac gen --bytecode` writes.
--
--     local world = pda.world(bytes)
--     local knight = world:spawn("Knight", {hp = 80})
--     world:send(knight, "bash", {target = goblin})
--     world:tick({say = function(event, arguments) print(arguments.words) end})
--
-- Numbers and times (in ticks) are Lua's numbers. States, texts and enums' values are strings. An entity is an opaque
-- value that can be compared and can key a table. "None" is nil. A call that fails raises an error.
local ffi = require("ffi")

ffi.cdef([[
typedef struct pda_tables pda_tables;
typedef struct pda_world pda_world;
typedef int64_t pda_query_fn(void *, const pda_tables *, uint32_t, const int64_t *);
typedef struct {
    uint32_t size, max_entities;
    const pda_tables *tables;
    uint64_t seed;
    uint32_t max_messages, max_events, inbox_bytes, pool_percent;
    void *allocator[3];
    pda_query_fn *query;
    void *query_user;
    struct { uint32_t workers; void *hooks[3]; } tasks;
} pda_world_def;
typedef struct { uint32_t id; int64_t value; } pda_assignment;
typedef struct { uint32_t charges, max_charges; int64_t remaining, time; } pda_cooldown_info;
typedef struct {
    uint32_t tick, sequence;
    int64_t entity;
    int kind;
    uint32_t id;
    int reason;
    uint32_t line;
    const char *file;
    uint64_t instance;
    const int64_t *arguments;
} pda_event;
typedef struct {
    const char *name, *label, *icon, *tooltip, *tags;
    uint32_t type;
    bool is_list;
    int64_t value;
    uint32_t member_count;
} pda_info;
const char *pda_status_message(int);
const char *pda_reason_name(int);
const char *pda_fault_name(int);
int64_t pda_text_of(const char *);
const char *pda_text_string(const pda_tables *, int64_t);
int pda_load_tables(const void *, size_t, const void *, const pda_tables **);
void pda_unload_tables(const pda_tables *);
uint32_t pda_tick_rate(const pda_tables *);
int pda_find(const pda_tables *, int, const char *, uint32_t *);
int pda_describe(const pda_tables *, int, uint32_t, pda_info *);
int pda_describe_member(const pda_tables *, int, uint32_t, uint32_t, pda_info *);
int pda_world_create(const pda_world_def *, pda_world **);
void pda_world_destroy(pda_world *);
int pda_tick(pda_world *);
uint32_t pda_tick_count(const pda_world *);
uint64_t pda_hash(pda_world *);
int pda_spawn(pda_world *, uint32_t, const pda_assignment *, size_t, int64_t *);
int pda_despawn(pda_world *, int64_t);
int pda_send(pda_world *, int64_t, uint32_t, const int64_t *, size_t, int64_t);
int pda_push(pda_world *, int64_t, uint32_t, const void *);
int pda_set(pda_world *, int64_t, uint32_t, int64_t);
int pda_get(pda_world *, int64_t, uint32_t, int64_t *);
int pda_get_cooldown(pda_world *, int64_t, uint32_t, pda_cooldown_info *);
int pda_get_place(pda_world *, int64_t, int64_t *);
int pda_has(pda_world *, int64_t, const char *, bool *);
bool pda_exists(const pda_world *, int64_t);
const pda_event *pda_events(const pda_world *, size_t *);
int pda_save(pda_world *, void *, size_t, size_t *);
int pda_restore(pda_world *, const void *, size_t, const void *);
]])
local C = ffi.load(os.getenv("PDA_LIBRARY") or "pda")

local ONE, MOST_NUMBER, NO_ROOM = 10000, 2 ^ 63 / 10000, 12
local KINDS = {character = 0, state = 1, input = 2, action = 3, attribute = 4, cooldown = 5, query = 6, enum = 7}
local NUMBER, TIME, BOOL, ENTITY, STATE, TEXT, FIRST_ENUM = 1, 2, 3, 4, 5, 6, 7
local EVENT_KINDS = {[0] = "action", "begin", "end", "spawned", "despawned", "fault"}

local function check(status)
    if status ~= 0 then error(ffi.string(C.pda_status_message(status)), 0) end
end

-- Makes a call whose last parameter takes its result.
local function result_of(c_type, call, ...)
    local count, arguments = select("#", ...) + 1, {...}
    arguments[count] = ffi.new(c_type .. "[1]")
    check(call(unpack(arguments, 1, count)))
    return arguments[count]
end

-- ---- Declarations, each read once ----

local function read_info(call, ...)
    local held = result_of("pda_info", call, ...)
    return {name = ffi.string(held[0].name), type = held[0].type, value = held[0].value, count = held[0].member_count}
end

local function declaration(world, kind, key)
    local known = world.known[kind]
    if known[key] then return known[key] end
    local id = ffi.new("uint32_t[1]", type(key) == "number" and key or 0)
    if type(key) ~= "number" and C.pda_find(world.tables, KINDS[kind], tostring(key), id) ~= 0 then
        error(("the tables have no %s `%s`"):format(kind, tostring(key)), 0)
    end
    local found = read_info(C.pda_describe, world.tables, KINDS[kind], id[0])
    found.id, found.places = id[0], {}
    for place = 1, found.count do
        found[place] = read_info(C.pda_describe_member, world.tables, KINDS[kind], found.id, place - 1)
        found.places[found[place].name] = place
    end
    known[key] = found
    return found
end

-- ---- Values ----

-- A handle has 64 bits, which a Lua number lacks, and boxed integers cannot key a table. So it is its eight bytes.
local handle = ffi.new("int64_t[1]")

local function to_lua(world, value_type, raw)
    if value_type == NUMBER or value_type == TIME then return tonumber(raw) / ONE end
    if value_type == BOOL then return raw ~= 0 end
    if value_type >= FIRST_ENUM then return declaration(world, "enum", value_type - FIRST_ENUM)[tonumber(raw) + 1].name end
    if value_type == TEXT then
        local text = C.pda_text_string(world.tables, raw)
        return text ~= nil and ffi.string(text) or world.texts[tostring(raw)]
    end
    if raw == 0 then return nil end
    if value_type == STATE then return declaration(world, "state", tonumber(raw)).name end
    handle[0] = raw
    return ffi.string(handle, 8)
end

local function expect(is_right, what, value)
    if not is_right then error(("expected %s, not %s"):format(what, tostring(value)), 0) end
end

local function to_c(world, value_type, value)
    if value == nil then return 0 end
    if value_type == NUMBER or value_type == TIME then
        expect(type(value) == "number" and math.abs(value) < MOST_NUMBER, "a number in range", value)
        return math.floor(value * ONE + 0.5)
    elseif value_type == BOOL then
        expect(type(value) == "boolean", "true or false", value)
        return value and 1 or 0
    elseif value_type == ENTITY then
        expect(type(value) == "string" and #value == 8, "an entity", value)
        ffi.copy(handle, value, 8)
        return handle[0]
    end
    expect(type(value) == "string", "a string", value)
    if value_type == STATE then return declaration(world, "state", value).id end
    if value_type == TEXT then
        local text = C.pda_text_of(value)
        world.texts[tostring(text)] = value
        return text
    end
    local enum = declaration(world, "enum", value_type - FIRST_ENUM)
    expect(enum.places[value], "a value of " .. enum.name, value)
    return enum.places[value] - 1
end

local function arguments_to_lua(world, declared, raw)
    local arguments = {}
    for place, parameter in ipairs(declared) do arguments[parameter.name] = to_lua(world, parameter.type, raw[place - 1]) end
    return arguments
end

-- ---- Worlds ----

local World = {}
World.__index = World

local function open(world)
    return world.pointer or error("the world is closed", 0)
end

local function entity_of(world, entity)
    return open(world), to_c(world, ENTITY, entity)
end

function World:spawn(character, attributes)
    local pointer, assignments = open(self), {}
    for name, value in pairs(attributes or {}) do
        local attribute = declaration(self, "attribute", name)
        assignments[#assignments + 1] = {attribute.id, to_c(self, attribute.type, value)}
    end
    return to_lua(self, ENTITY, result_of("int64_t", C.pda_spawn, pointer, declaration(self, "character", character).id,
        ffi.new("pda_assignment[?]", #assignments, assignments), #assignments)[0])
end

-- A parameter that is left out takes its default.
function World:send(entity, name, arguments, sender)
    local pointer, target = entity_of(self, entity)
    local input = declaration(self, "input", name)
    local raw = ffi.new("int64_t[?]", #input)
    for place, parameter in ipairs(input) do raw[place - 1] = parameter.value end
    for key, value in pairs(arguments or {}) do
        local place = input.places[key] or error(("`%s` has no parameter `%s`"):format(name, key), 0)
        raw[place - 1] = to_c(self, input[place].type, value)
    end
    check(C.pda_send(pointer, target, input.id, raw, #input, to_c(self, ENTITY, sender)))
end

function World:push(entity, state)
    local pointer, target = entity_of(self, entity)
    check(C.pda_push(pointer, target, declaration(self, "state", state).id, nil))
end

function World:get(entity, name)
    local pointer, target = entity_of(self, entity)
    local attribute = declaration(self, "attribute", name)
    return to_lua(self, attribute.type, result_of("int64_t", C.pda_get, pointer, target, attribute.id)[0])
end

function World:set(entity, name, value)
    local pointer, target = entity_of(self, entity)
    local attribute = declaration(self, "attribute", name)
    check(C.pda_set(pointer, target, attribute.id, to_c(self, attribute.type, value)))
end

function World:has(entity, match)
    local pointer, target = entity_of(self, entity)
    return result_of("bool", C.pda_has, pointer, target, match)[0]
end

-- Its charges, the ticks until the next, and the ticks that a whole recharge takes.
function World:cooldown(entity, name)
    local pointer, target = entity_of(self, entity)
    local held = result_of("pda_cooldown_info", C.pda_get_cooldown, pointer, target, declaration(self, "cooldown", name).id)
    return held[0].charges, tonumber(held[0].remaining) / ONE, tonumber(held[0].time) / ONE
end

-- Its x, y and z. A handler may ask this of an entity that has just despawned.
function World:place(entity)
    local pointer, target = entity_of(self, entity)
    local axes = ffi.new("int64_t[3]")
    check(C.pda_get_place(pointer, target, axes))
    return tonumber(axes[0]) / ONE, tonumber(axes[1]) / ONE, tonumber(axes[2]) / ONE
end

function World:despawn(entity) check(C.pda_despawn(entity_of(self, entity))) end
function World:exists(entity) return C.pda_exists(entity_of(self, entity)) end
function World:tick_count() return C.pda_tick_count(open(self)) end
function World:hash() return bit.tohex(C.pda_hash(open(self))) end
function World:restore(save) check(C.pda_restore(open(self), save, #save, nil)) end

function World:save()
    local size = ffi.new("size_t[1]")
    local status = C.pda_save(open(self), nil, 0, size)
    if status ~= NO_ROOM then check(status) end
    local bytes = ffi.new("char[?]", size[0])
    check(C.pda_save(open(self), bytes, size[0], size))
    return ffi.string(bytes, size[0])
end

-- Gives the handler's name, and its arguments.
local function read_event(world, raw)
    local kind = EVENT_KINDS[raw.kind]
    local event = {kind = kind, tick = raw.tick, entity = to_lua(world, ENTITY, raw.entity)}
    if kind == "fault" then
        event.fault, event.file, event.line = ffi.string(C.pda_fault_name(raw.id)), ffi.string(raw.file), raw.line
        return kind, event
    elseif kind == "spawned" or kind == "despawned" then
        event.character = declaration(world, "character", raw.id).name
        return kind, event
    end
    if kind ~= "action" then event.instance = bit.tohex(raw.instance) end
    if kind == "end" then event.reason = ffi.string(C.pda_reason_name(raw.reason)) end
    local action = declaration(world, "action", raw.id)
    return action.name, event, arguments_to_lua(world, action, raw.arguments)
end

-- Runs a tick. Each event then goes to the handler named after its action, or to `spawned`, `despawned` or `fault`.
function World:tick(handlers)
    local count, nested = ffi.new("size_t[1]"), self.ticking
    open(self)
    self.ticking = true
    local status = C.pda_tick(self.pointer)
    self.ticking = nested
    check(status)
    local failure, events, read = self.query_failure, C.pda_events(self.pointer, count), {}
    self.query_failure = nil
    if failure then error(failure, 0) end
    if not handlers then return end
    -- All are read first, since a handler may restore or close the world.
    for i = 1, tonumber(count[0]) do read[i] = {read_event(self, events[i - 1])} end
    for _, call in ipairs(read) do
        if handlers[call[1]] then handlers[call[1]](call[2], call[3]) end
    end
end
-- Compiled Lua may not call C that calls back.
jit.off(World.tick)

-- Gives back its memory. The collector does not.
function World:close()
    if self.ticking then error("a query may not close its world", 0) end
    C.pda_world_destroy(self.pointer)
    C.pda_unload_tables(self.tables)
    if self.callback then self.callback:free() end
    self.pointer, self.tables, self.callback = nil, nil, nil
end

local function query_callback(world, queries)
    local function answer(id, raw)
        local query = declaration(world, "query", id)
        return to_c(world, query.type, queries[query.name] and queries[query.name](arguments_to_lua(world, query, raw)))
    end
    -- An error must not unwind through C, so it waits for the end of the tick.
    return ffi.cast("pda_query_fn *", function(_, _, id, raw)
        local worked, result = pcall(answer, id, raw)
        if not worked then world.query_failure = world.query_failure or result end
        return worked and result or 0
    end)
end

local pda = {}

-- `options` may hold the numbers of pda_world_def, such as `seed`, and `queries`, a table of functions by name.
function pda.world(bytecode, options)
    local world, def = setmetatable({known = {}, texts = {}}, World), ffi.new("pda_world_def")
    for kind in pairs(KINDS) do world.known[kind] = {} end
    for name, value in pairs(options or {}) do
        if name ~= "queries" then def[name] = value end
    end
    world.tables = result_of("const pda_tables *", C.pda_load_tables, bytecode, #bytecode, nil)[0]
    world.tick_rate = C.pda_tick_rate(world.tables)
    world.callback = options and options.queries and query_callback(world, options.queries)
    def.size, def.tables, def.query = ffi.sizeof(def), world.tables, world.callback
    local created = ffi.new("pda_world *[1]")
    local status = C.pda_world_create(def, created)
    if status ~= 0 then world:close() end
    check(status)
    world.pointer = created[0]
    return world
end

return pda
