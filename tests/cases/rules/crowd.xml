<tables version="1">
  <!-- Each member of a crowd asks for its neighbours in two ways, and tells the judge whether the answers differ. -->
  <input name="verdict"><param name="agreed" type="bool"/><param name="found"/></input>
  <input name="defect"/> <input name="muster"/> <input name="census"/>
  <selector name="everyone" of="Body" limit="1000"/>
  <character name="Body" position="x y">
    <attribute name="x"/> <attribute name="y"/> <attribute name="team"/> <attribute name="log"/>
    <selector name="near" of="Body" around="centre" within="reach" limit="1000"><param name="centre" type="entity"/><param name="reach"/></selector>
    <selector name="allies" of="Body" where="it.team == team"/>
    <on input="defect"><set var="log" value="log * 10 + count(allies)"/><set var="team" value="1 - team"/><set var="log" value="log * 10 + count(allies)"/></on>
    <on input="census"><set var="log" value="log * 10 + 1"/><set var="log" value="log * 10 + count(near(none, 5))"/><set var="log" value="log * 10 + count(near(self, 0))"/><set var="log" value="log * 10 + count(near(self, -1))"/><set var="log" value="log * 10 + count(near(self, 900000000000000))"/></on>
    <on input="muster"><spawn character="Body" into="recruit"/><set var="log" value="log * 10 + count(everyone)"/><set var="log" value="log * 10 + if(exists(recruit), 9, 0)"/></on>
    <attribute name="recruit" type="entity"/>
  </character>
  <character name="Walker" extends="Body">
    <attribute name="scale"/>
    <on every="1t">
      <let name="reach" value="random(30) * scale"/>
      <let name="found" value="count(near(self, reach))"/>
      <let name="plainly" value="count(everyone, (it.x - self.x) * (it.x - self.x) + (it.y - self.y) * (it.y - self.y) le reach * reach)"/>
      <send input="verdict" to="owner" with="agreed: found == plainly, found: found"/>
      <set var="x" value="(random(61) - 30) * scale"/><set var="y" value="(random(61) - 30) * scale"/>
    </on>
  </character>
  <character name="Judge" initial="Hiring">
    <attribute name="scale" value="1"/> <attribute name="agreed"/> <attribute name="differed"/> <attribute name="found"/>
    <state name="Hiring"><run><repeat times="150"><spawn character="Walker" with="scale: scale"/></repeat></run></state>
    <on input="verdict" when="input.agreed"><add var="agreed" value="1"/><add var="found" value="input.found"/></on>
    <on input="verdict"><add var="differed" value="1"/></on>
  </character>
</tables>
