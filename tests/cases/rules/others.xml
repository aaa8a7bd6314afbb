<tables version="1">
  <input name="look"><param name="at" type="entity"/></input> <input name="gather"/> <input name="loop"/> <input name="hurt"/>
  <selector name="everyone" of="Being"/>
  <character name="Being" position="x y z">
    <attribute name="x"/> <attribute name="y"/> <attribute name="z"/> <attribute name="id"/> <attribute name="log"/>
    <attribute name="hp" value="5"/> <attribute name="bag" size="3"/>
    <selector name="near" of="Being" within="3" order="it.hp" limit="2"/>
    <on input="hurt"><add var="hp" value="-1"/><set var="log" value="log * 10 + self.hp"/><set var="log" value="log * 10 + hp"/></on>
    <on input="look"><set var="log" value="log * 10 + 1"/><set var="log" value="log * 10 + input.at.hp"/><set var="log" value="log * 10 + count(everyone())"/></on>
    <on input="gather"><each in="near" where="it != self"><set var="log" value="log * 10 + it.id"/></each></on>
    <on input="loop">
      <append var="bag" value="1"/><append var="bag" value="2"/>
      <each in="bag" where="it gt log"><set var="log" value="log * 10 + it"/><append var="bag" value="9"/></each>
    </on>
  </character>
  <character name="Heir" extends="Being"/>
  <character name="Stone"/>
</tables>
