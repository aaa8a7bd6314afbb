#!/bin/sh
# The arena on one machine: by itself, and then in a window on a virtual display, with real key presses.
. tests/scripts/lib/checks.sh
. tests/scripts/lib/processes.sh
arena=$BUILD/arena

play() {
    name=$1
    shift
    "$arena" --bots "$@" >"$scratch/$name" && tail -n 1 "$scratch/$name" | grep '^hash [0-9a-f]\{16\}$'
}
differ() {
    [ "$(tail -n 1 "$scratch/$1")" != "$(tail -n 1 "$scratch/$2")" ]
}

check "the rules of a match hold" "$PDAC" test examples/arena/tables
check "it plays by itself" play first --ticks 3000
check "and again" play again --ticks 3000
check "the same both times" cmp "$scratch/first" "$scratch/again"
check "with another seed" play other --ticks 3000 --seed 4 --hero 9
check "and then differently" differ first other
check "heroes fall on both sides" grep '^score [1-9][0-9]* : [1-9]' "$scratch/first"
check "no effect is left running" grep '^effects: [1-9][0-9]* running, and 0 once' "$scratch/first"
check "a crowd plays" play crowd --ticks 600 --stress 200
check "and fights" grep 'and [1-9][0-9]* have fallen' "$scratch/crowd"
check "a server plays with no clients" play server --ticks 30 --server 0
check "it is played by gamepad, slowed, rewound and drawn" "$BUILD/arena-parts/play_test"

check "an unknown option" exits 2 "--fast is not an option" "$arena" --fast
check "a number out of range" exits 2 "--players needs a number from 2 to 4" "$arena" --host 0 --players 5
check "an unknown hero" exits 1 "--hero needs a number from 1 to 10, or one of" "$arena" --hero 11
check "an option of another mode" exits 2 "--stress cannot be used with --host" "$arena" --stress 9 --host 0
check "missing tables" exits 1 "none.xml" "$arena" --tables "$scratch/none.xml"
check "tables that are no match" exits 1 'there is no `Referee`' "$arena" --tables tables/battle.xml
check "a missing number" exits 2 "--ticks needs N" "$arena" --bots --ticks
check "an address with no port" exits 2 "--join needs ADDRESS:PORT" "$arena" --join 127.0.0.1
check "a missing font" exits 1 "no window" env SDL_VIDEODRIVER=dummy "$arena" --font "$scratch/none.ttf"

# ---- In a window, on a copy of the tables that can be edited. The keys are held until they have had their effect. ----

mkdir -p "$scratch/examples/arena"
cp -R tables "$scratch/tables"
cp -R examples/arena/tables "$scratch/examples/arena/tables"
contenders=$scratch/examples/arena/tables/contenders.xml

sed 's|</tables>|<character name="Knight" extends="Hero" label="Knight"/>&|' examples/arena/tables/arena.xml \
    >"$scratch/examples/arena/tables/more.xml"
check "a hero that the C has never seen can be played" \
    play knight --ticks 600 --tables "$scratch/examples/arena/tables/more.xml" --hero knight
check "and is" grep '^seat 1, Knight, for blue' "$scratch/knight"

start display Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp
display=$pid
check "there is a display" says display '^[0-9][0-9]*$'
[ "$failed" = 0 ] || finish || exit
DISPLAY=:$(grep '^[0-9][0-9]*$' "$scratch/display")
export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy TMPDIR="$scratch"

start game "$arena" --speed 8 --tables "$scratch/examples/arena/tables/arena.xml"
game=$pid
check "the window opens" says game '^window open'

# Picks the Rimebow, opens the inspector, walks toward the middle, and holds the attack.
xdotool mousemove 520 430 key 2 key Tab mousedown 3 keydown space
check "scripted input reaches a kill" says game '^you killed'

# A new rule, which is sure to show: a player's hero, now named Ogre, kills itself.
sed -i 's/<state name="Player".*/&<om taken="attack move"><send input="kill"\/><\/om>/' "$contenders"
check "a table's error is shown" says game 'contenders.xml:[0-9]*:.*om'
sed -i 's/\(<character name="Rimebow".*\)label="Rimebow"/\1label="Ogre"/' "$scratch/tables/rimebow/rimebow.xml"
sed -i 's/<om /<on /; s/<\/om>/<\/on>/' "$contenders"
check "a mended table is reloaded" says game '^tables reloaded'
cams=$(grep -c '^kill cam over' "$scratch/game")
check "and its rules hold" says game '^Ogre killed you'
check "a kill cam plays to its end, with every hash right" says game '^kill cam over' $((cams + 1))

# These tables are sound, but would leave the match without its rules for good.
sed -i 's/<state name="Contender"/<state name="Rival"/' "$contenders"
check "tables that lack a part of the game are refused" says game 'there is no `Contender`'
deaths=$(grep -c '^Ogre killed you' "$scratch/game")
check "and the hero still comes back to life" says game '^Ogre killed you' $((deaths + 2))

xdotool keyup space mouseup 3 key n
check "it steps" says game '^stepped to'
xdotool key Escape
check "it quits" ends "$game"
kill "$display"
ends "$display" >/dev/null
finish
