-- Plays what tests/compat/program-1/program.c plays and prints the same hash, then tries mistakes.
local pda = require("pda")
local tables = assert(io.open(arg[1], "rb")):read("*a")
local mage, target, broken
local world = pda.world(tables, {seed = 7, queries = {can_see = function(arguments)
    assert(not broken, "a broken query")
    return arguments.other == target
end}})

local function fails(words, call, ...)
    local worked, message = pcall(call, ...)
    assert(not worked and message:find(words, 1, true), ("expected `%s`, not `%s`"):format(words, tostring(message)))
end

local seen = {}
local handlers = {
    spawned = function(event) seen[#seen + 1] = event.character end,
    chant = function(_, given) seen[#seen + 1] = ("%s %s %s"):format(given.words, given.school, given.loud) end,
    glow = function(event, given) seen[#seen + 1] = ("%s %s %s"):format(event.kind, given.size, event.reason) end,
}

mage, target = world:spawn("Mage"), world:spawn("Mage")
world:set(target, "hp", 8)
world:send(mage, "cast", {target = mage, school = "fire", power = 1})
world:tick(handlers)
world:send(mage, "cast", {target = target, school = "frost", loud = true})
world:tick(handlers)
assert(world:get(mage, "mana") == 7.5 and world:get(mage, "last") == "frost" and world:get(target, "hp") == 4)
assert(world:has(mage, "Glowing") and not world:has(target, "Glowing") and select(3, world:cooldown(mage, "wand")) == 10)
while world:tick_count() < 6 do world:tick(handlers) end
assert(table.concat(seen, "; ") == "Mage; Mage; Fiat lüx frost true; begin 1.5 nil; end 1.5 expired", table.concat(seen, "; "))
local save = world:save()
world:despawn(target)
world:tick()
fails("entity", world.send, world, target, "hurt", {amount = 1})
world:restore(save)
print(world:hash())

-- Long enough to be compiled, with the query called all the while.
for _ = 1, 2000 do
    world:send(mage, "cast", {target = target})
    world:tick(handlers)
end
assert(world:get(mage, "mana") == 7.5 - 2.5 * 200, world:get(mage, "mana"))
assert(world:get(world:spawn("Mage", {hp = 3, mana = -0.0001}), "mana") == -0.0001)

fails("no input `csat`", world.send, world, mage, "csat")
fails("no parameter `powr`", world.send, world, mage, "cast", {powr = 1})
fails("a value of School", world.send, world, mage, "cast", {school = "mud"})
fails("a number in range", world.set, world, mage, "hp", 0 / 0)
fails("an entity", world.get, world, 1, "hp")
fails("", pda.world, "not bytecode")
broken = true
fails("a broken query", function()
    for _ = 1, 20 do
        world:send(mage, "cast", {target = target})
        world:tick()
    end
end)
world:close()
world:close()
fails("closed", world.tick, world)

local field = pda.world(assert(io.open(arg[2], "rb")):read("*a"))
local unit, last = field:spawn("Unit", {x = 1.5, y = -2}), nil
field:despawn(unit)
field:tick({despawned = function(event) last = table.concat({field:place(event.entity)}, " ") end})
assert(last == "1.5 -2 0", last)
field:close()
