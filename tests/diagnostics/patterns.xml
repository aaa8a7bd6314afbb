<tables version="1">
  <input name="a"/> <input name="b"/> <input name="down"><param name="n" type="bool"/></input>
  <rule name="a" is="b"/> <!-- error[duplicate-rule]: input -->
  <rule name="Endless" is="b Endless"/>
  <input name="p1" pattern="(b down"/> <!-- error[pattern-syntax]: ) -->
  <input name="p2" pattern="b{3,2}"/> <!-- error[pattern-syntax]: 2 -->
  <input name="p3" pattern="b dwon"/> <!-- error[pattern-unknown-name]: down -->
  <input name="p4" pattern="b p3"/> <!-- error[pattern-in-pattern]: p3 -->
  <input name="p5" pattern="b and down"/> <!-- error[pattern-matches-nothing]: p5 -->
  <input name="p6" pattern="Endless"/> <!-- error[pattern-matches-nothing]: p6 -->
  <input name="p7" pattern="b*"/> <!-- error[pattern-matches-empty]: p7 -->
  <input name="p8" pattern="down b"><param name="n"/></input> <!-- error[pattern-parameter]: no parameter -->
  <input name="p9" pattern="b down"><param name="n"/></input> <!-- error[pattern-parameter]: bool -->
  <input name="huge" pattern="b (b | down){40} down"/> <!-- error[pattern-too-large]: 4096 -->
  <input name="plain" gap="1t"/> <!-- error[conflict]: pattern -->
</tables>
