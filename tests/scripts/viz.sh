#!/bin/sh
# `pdac viz` through Graphviz: sound files, links that lead somewhere, and users' text that stays text.
. tests/scripts/lib/checks.sh

well_formed() { xmllint --nonet --noout "$1"/*.svg; }
graphviz_is_content() { [ -z "$(cat "$1"/*.dot | dot -Tsvg 2>&1 >/dev/null)" ]; }
shows() { xmllint --nonet --xpath "//*[local-name()='text']/text()" "$1" | sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' | grep -F -- "$2"; }
lacks() { ! grep -i -F -- "$2" "$1"/*.svg "$1/index.html"; }

links_resolve() {
    grep -o 'href="#[^"]*"' "$1" | sed 's/href="#//' | sort -u >"$scratch/links"
    grep -o ' id="[^"]*"' "$1" | sed 's/ id="//' | sort -u >"$scratch/ids"
    [ -s "$scratch/links" ] && ! sed 's/&#45;/-/g' "$scratch/links" | sort -u | comm -23 - "$scratch/ids" | grep .
}

fails_without_graphviz() {
    ! PATH=$scratch "$PDAC" viz tables/trio.xml -o "$scratch/none" 2>"$scratch/error" && grep graphviz "$scratch/error" &&
        [ ! -e "$scratch/none/index.html" ]
}

check "the trio is drawn" "$SANITIZED_PDAC" viz tables/trio.xml -o "$scratch/trio"
check "its pictures are XML" well_formed "$scratch/trio"
check "Graphviz has no complaint" graphviz_is_content "$scratch/trio"
check "the index's links lead somewhere" links_resolve "$scratch/trio/index.html"
"$PDAC" viz tables/trio.xml -o "$scratch/again" >/dev/null
check "a second run gives the same bytes" diff -r "$scratch/trio" "$scratch/again"
check "a missing Graphviz is named" fails_without_graphviz

text='&lt;script>&quot;\N\&quot;]]>&amp;lt;*/\'
table="$scratch/<script> \"a\" \\N.xml"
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
check "awkward text is drawn" "$SANITIZED_PDAC" viz "$table" -o "$scratch/odd"
check "its pictures are XML" well_formed "$scratch/odd"
check "it opens no tag" lacks "$scratch/odd" '<script'
for picture in node-overview node-站立-states node-站立-timeline node-graph-script 连击-pattern; do
    check "$picture shows the note as written" shows "$scratch/odd/$picture.svg" '<script>"\N\"]]>&lt;*/\'
done
check "Chinese names are shown" shows "$scratch/odd/node-overview.svg" 站立

finish
