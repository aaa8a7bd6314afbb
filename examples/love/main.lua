-- A duel: J bashes, K parries, and R starts again. `make love` plays it. The rules are all in duel.xml.
local pda = require("pda")

local OGRE_BASHES_EVERY, SHOUT_TICKS, MOST_SECONDS_BEHIND = 150, 45, 0.25
local POSES = {Bashing = {0.95, 0.55, 0.2}, Parrying = {0.35, 0.65, 1}, Stunned = {0.95, 0.9, 0.35}}
local world, fighters, you, ogre
local behind = 0

local function start()
    if world then world:close() end
    world = pda.world((assert(love.filesystem.read("duel.pda"))))
    you = world:spawn("Fighter")
    ogre = world:spawn("Fighter", {foe = you})
    world:set(you, "foe", ogre)
    fighters = {[you] = {name = "You", x = 200}, [ogre] = {name = "Ogre", x = 440}}
end

local handlers = {}

function handlers.shout(event, arguments)
    local fighter = fighters[event.entity]
    fighter.shout, fighter.quiet_at = arguments.words, event.tick + SHOUT_TICKS
    if SCRIPTED then print(("%d %s: %s"):format(event.tick, fighter.name, arguments.words)) end
end

local function verdict()
    return world:get(ogre, "hp") == 0 and "You win." or world:get(you, "hp") == 0 and "The ogre wins." or nil
end

local function step()
    if world:tick_count() % OGRE_BASHES_EVERY == OGRE_BASHES_EVERY - 1 then world:send(ogre, "bash") end
    world:tick(handlers)
end

-- It misses the ogre's first bash, then parries each and strikes back.
local function play_script()
    while not verdict() and world:tick_count() < 3600 do
        local beat = world:tick_count() % OGRE_BASHES_EVERY
        if world:tick_count() > 2 * OGRE_BASHES_EVERY then love.keypressed(beat == 20 and "k" or beat == 45 and "j") end
        step()
    end
    print(verdict(), world:get(you, "hp"))
    love.event.quit()
end

function love.load()
    start()
    if SCRIPTED then play_script() end
end

function love.keypressed(key)
    if key == "r" then start() end
    if key == "escape" then love.event.quit() end
    if not verdict() and (key == "j" or key == "k") then world:send(you, key == "j" and "bash" or "parry") end
end

function love.update(seconds)
    behind = math.min(behind + seconds, MOST_SECONDS_BEHIND)
    while behind >= 1 / world.tick_rate and not verdict() do
        behind = behind - 1 / world.tick_rate
        step()
    end
end

local function draw_bar(x, y, share, colour)
    love.graphics.setColor(0.25, 0.25, 0.3)
    love.graphics.rectangle("fill", x - 60, y, 120, 8)
    love.graphics.setColor(colour)
    love.graphics.rectangle("fill", x - 60, y, 120 * share, 8)
end

local function write(text, x, y)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(text, x - 200, y, 400, "center")
end

local function draw_fighter(entity, fighter)
    local pose, colour = "Ready", {0.7, 0.7, 0.75}
    for state, its_colour in pairs(POSES) do
        if world:has(entity, state) then pose, colour = state, its_colour end
    end
    love.graphics.setColor(colour)
    love.graphics.circle("fill", fighter.x, 160, 48)
    write(fighter.name .. ": " .. pose, fighter.x, 220)
    if fighter.shout and world:tick_count() < fighter.quiet_at then write(fighter.shout, fighter.x, 85) end
    draw_bar(fighter.x, 245, world:get(entity, "hp") / 100, {0.4, 0.85, 0.45})
    for row, cooldown in ipairs({{"arm", POSES.Bashing}, {"shield", POSES.Parrying}}) do
        local _, remaining, whole = world:cooldown(entity, cooldown[1])
        draw_bar(fighter.x, 245 + 14 * row, 1 - remaining / whole, cooldown[2])
    end
end

function love.draw()
    love.graphics.clear(0.1, 0.1, 0.13)
    for entity, fighter in pairs(fighters) do draw_fighter(entity, fighter) end
    write(verdict() or "Parry late in the ogre's swing, then strike back.", 320, 35)
    write("J bash      K parry      R again", 320, 320)
end
