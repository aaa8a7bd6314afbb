# Turns a scenario of random-tables into a question that is small enough to enumerate. Its first calls set the scene,
# and some of the later ones may then be made on any tick.
BEGIN { srand(seed); opening = 4 + int(rand() * 20); wanted = 1 + seed % 2 }
$1 != "at" { print; next }
$3 !~ /^(send|push|remove|set)$/ { next }
$2 + 0 < opening { print; next }
$3 != "set" && $4 ~ /^[ab]$/ && !/now/ && explored < wanted && rand() < 0.3 {
    $1 = $2 = ""
    calls[++explored] = $0
}
END {
    every = 2 + seed % 3
    for (i = 1; i <= explored; i++) print "explore" calls[i] " every " every "t"
    print "within " every * (wanted == 1 ? 8 : 4) "t"
    print "never a.depth > 3 for 3t"
    print "never b.has(Bad) for 5t"
    printf "measure look = 0"
    for (i = 1; i <= 2; i++) {
        e = i == 1 ? "a" : "b"
        printf " + %d * (%s.hp + 3 * %s.n0 + 7 * %s.n1 + 11 * %s.sent + 13 * %s.x + 17 * %s.depth", i * i, e, e, e, e, e, e
        printf " + 19 * %s.m1 + 23 * %s.y + %s.remaining(*) / 7t + 29 * %s.stacks(*))", e, e, e, e
    }
    print ""
}
