#!/bin/sh
# `pdac viz` through Graphviz: sound files, links that lead somewhere, and users' text that stays text.
passed=0 failed=0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
    what=$1
    shift
    if "$@" >"$work/log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "failed: $what"
        cat "$work/log"
    fi
}

well_formed() { xmllint --nonet --noout "$1"/*.svg; }
graphviz_is_content() { [ -z "$(cat "$1"/*.dot | dot -Tsvg 2>&1 >/dev/null)" ]; }
shows() { xmllint --nonet --xpath "//*[local-name()='text']/text()" "$1" | sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' | grep -F -- "$2"; }
lacks() { ! grep -i -F -- "$2" "$1"/*.svg "$1/index.html"; }

links_resolve() {
    grep -o 'href="#[^"]*"' "$1" | sed 's/href="#//' | sort -u >"$work/links"
    grep -o ' id="[^"]*"' "$1" | sed 's/ id="//' | sort -u >"$work/ids"
    [ -s "$work/links" ] && ! sed 's/&#45;/-/g' "$work/links" | sort -u | comm -23 - "$work/ids" | grep .
}

fails_without_graphviz() {
    ! PATH=$work "$PDAC" viz tables/trio.xml -o "$work/none" 2>"$work/error" && grep graphviz "$work/error" &&
        [ ! -e "$work/none/index.html" ]
}

check "the trio is drawn" "$SANITIZED_PDAC" viz tables/trio.xml -o "$work/trio"
check "its pictures are XML" well_formed "$work/trio"
check "Graphviz has no complaint" graphviz_is_content "$work/trio"
check "the index's links lead somewhere" links_resolve "$work/trio/index.html"
"$PDAC" viz tables/trio.xml -o "$work/again" >/dev/null
check "a second run gives the same bytes" diff -r "$work/trio" "$work/again"
check "a missing Graphviz is named" fails_without_graphviz

text='&lt;script>&quot;\N\&quot;]]>&amp;lt;*/\'
table="$work/<script> \"a\" \\N.xml"
cat >"$table" <<EOF
<tables version="1">
  <input name="拳" note="$text"/>
  <input name="连击" pattern="拳 拳" note="$text"/>
  <action name="say"><param name="words" type="text"/></action>
  <character name="node" initial="站立" note="$text" label="$text" tooltip="$text">
    <attribute name="edge" note="$text"/>
    <state name="站立" note="$text">
      <on after="2t" note="$text" to="graph"><do action="say" with="words: '&lt;script>&quot;'"/></on>
      <on input="连击" note="$text"/>
    </state>
    <state name="graph"><run note="$text"><wait for="1t"/></run></state>
  </character>
</tables>
EOF
check "awkward text is drawn" "$SANITIZED_PDAC" viz "$table" -o "$work/odd"
check "its pictures are XML" well_formed "$work/odd"
check "it opens no tag" lacks "$work/odd" '<script'
for picture in node-overview node-站立-states node-站立-timeline node-graph-script 连击-pattern; do
    check "$picture shows the note as written" shows "$work/odd/$picture.svg" '<script>"\N\"]]>&lt;*/\'
done
check "Chinese names are shown" shows "$work/odd/node-overview.svg" 站立

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
