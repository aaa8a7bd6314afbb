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
check "and fights" grep '^score [1-9][0-9]* : [1-9]' "$scratch/crowd"

check "an unknown option" exits 2 "--fast is not an option" "$arena" --fast
check "a number out of range" exits 2 "--hero needs a number from 1 to 10" "$arena" --hero 11
check "a missing number" exits 2 "--ticks needs a number" "$arena" --bots --ticks
check "an address with no port" exits 2 "--join needs ADDRESS:PORT" "$arena" --join 127.0.0.1
check "a missing font" exits 1 "no window" env SDL_VIDEODRIVER=dummy "$arena" --font "$scratch/none.ttf"

# ---- In a window, on a copy of the tables that can be edited ----

mkdir -p "$scratch/examples/arena"
cp -R tables "$scratch/tables"
cp -R examples/arena/tables "$scratch/examples/arena/tables"
minions=$scratch/examples/arena/tables/minions.xml

start display Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp
display=$pid
check "there is a display" says display '^[0-9][0-9]*$'
[ "$failed" = 0 ] || finish || exit
DISPLAY=:$(grep '^[0-9][0-9]*$' "$scratch/display")
export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy TMPDIR="$scratch"

start game "$arena" --speed 8 --tables "$scratch/examples/arena/tables/arena.xml"
game=$pid
check "the window opens" says game '^window open'
check "it takes the tables that it is given" says game '^tables reloaded'

# Picks the Rimebow, opens the inspector, walks toward the middle, and holds the attack.
xdotool mousemove 520 330 sleep 0.2 key 2 key Tab mousedown 3 keydown space
check "scripted input reaches a kill" says game '^you killed'

sed -i 's/<attribute name="speed"/<atribute name="speed"/' "$minions"
check "a table's error is shown" says game 'minions.xml:[0-9]*:.*atribute'
check "and the old tables are kept" says game 'the old tables run on'
sed -i 's/<atribute/<attribute/; s/label="[A-Za-z]*"/label="Ogre"/; s/"attack_damage" value="[0-9]*"/"attack_damage" value="900"/' \
    "$minions"
check "a mended table is reloaded" says game '^tables reloaded' 2

cams=$(grep -c '^kill cam over' "$scratch/game")
xdotool keyup space mousemove 1150 330
check "and its rules hold" says game '^Ogre killed you'
check "a kill cam plays to its end, with every hash right" says game '^kill cam over' $((cams + 1))

tick_when() {
    sed -n "s/^$1 tick //p" "$scratch/game" | tail -n 1
}
xdotool mouseup 3 key p key Return key n
check "it pauses and steps" says game '^stepped to'
before=$(tick_when 'stepped to')
xdotool key Return key n
check "it steps again" says game '^stepped to' 2
check "by one tick" [ "$(tick_when 'stepped to')" = $((before + 1)) ]

rewinds() {
    xdotool keydown BackSpace sleep 0.3 keyup BackSpace
    has_said game '^rewound to' && [ "$(tick_when 'rewound to')" -lt "$before" ]
}
check "it rewinds" soon rewinds

xdotool key Escape
check "it quits" ends "$game"
kill "$display"
ends "$display" >/dev/null
finish
