<tables version="1">
  <const name="sixteen" values="1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"/>
  <input name="noise"/> <input name="storm"/> <input name="finish"/> <input name="again"/> <input name="leave"/> <input name="blip"/>
  <input name="pay"/> <input name="breed"><param name="id"/></input> <input name="report"><param name="id"/></input>
  <action name="hum" async="true"/>
  <character name="Mortal">
    <attribute name="log"/> <attribute name="mana" value="3"/> <attribute name="id"/>
    <on input="storm"><send input="storm"/></on>
    <on input="blip"><do action="hum" for="0"/></on>
    <on input="pay" cost="mana: 4"><set var="log" value="log * 10 + 9"/></on>
    <on input="pay" cost="mana: 3"><set var="log" value="log * 10 + 1"/></on>
    <state name="Rich"><modifier attribute="mana" add="100" allow="modified-and-written"/></state>
    <state name="Caller"><run><call state="Flooder"/></run><on done="success" pop="true"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="Flooder">
      <enter><do action="hum"/></enter>
      <exit><set var="log" value="log * 10 + 1"/><each in="sixteen"><each in="sixteen"><send input="noise"/></each></each><send input="noise"/></exit>
      <on input="finish" pop="true"/>
    </state>
    <state name="StormCaller"><run><call state="Stormy" for="2t"/></run><on done="success" pop="true"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="Stormy"><exit><set var="log" value="log * 10 + 1"/><send input="storm"/></exit></state>
    <state name="Loop">
      <var name="n" value="5"/>
      <enter><set var="log" value="log * 10 + 1"/><do action="hum" for="9t"/></enter>
      <exit><set var="log" value="log * 10 + if(reason == Reason.switched, 2, 3)"/></exit>
      <on input="again" to="Loop"><set var="log" value="log * 10 + n"/><add var="n" value="1"/></on>
      <on input="finish" pop="true"><set var="log" value="log * 10 + n"/><set var="log" value="log * 10 + count(Loop)"/></on>
      <on after="3t"><set var="log" value="log * 10 + 4"/></on>
    </state>
    <state name="Doomed">
      <enter><do action="hum"/><despawn/><do action="hum"/></enter>
      <exit><send input="report" to="source" with="id: 1"/></exit>
    </state>
    <state name="Patient" duration="200000t"><on every="65536t"><set var="log" value="log * 10 + 1"/></on><on after="199999t"><set var="log" value="log * 10 + 2"/></on></state>
    <on input="report"><set var="log" value="log * 10 + input.id"/></on>
    <on input="breed"><spawn character="Young" with="id: input.id, parent: owner"/></on>
    <on input="leave"><despawn/></on>
  </character>
  <character name="Young" extends="Mortal" initial="Born">
    <attribute name="parent" type="entity"/>
    <selector name="young" of="Young"/>
    <state name="Born"><on after="1t"><each in="young"><set var="log" value="log * 10 + it.id"/></each></on></state>
  </character>
</tables>
