<!-- Something of each kind that a game's code can see. Frozen: a later release must take it as it is. -->
<tables version="1">
  <const name="bolt_cost" value="2.5"/>
  <enum name="School" values="fire frost"/>
  <input name="cast">
    <param name="target" type="entity"/><param name="school" type="School"/><param name="power" value="4"/>
    <param name="loud" type="bool" value="false"/>
  </input>
  <input name="hurt" forced="true"><param name="amount"/></input>
  <query name="can_see" type="bool"><param name="other" type="entity"/></query>
  <action name="chant"><param name="words" type="text"/><param name="school" type="School"/><param name="loud" type="bool"/></action>
  <action name="glow" async="true"><param name="size"/></action>

  <character name="Mage" initial="Alive">
    <attribute name="hp" value="10" min="0"/>
    <attribute name="mana" value="10"/>
    <attribute name="last" type="School"/>
    <cooldown name="wand" time="10t"/>
    <state name="Alive">
      <on input="cast" when="can_see(input.target)" uses="wand">
        <add var="mana" value="-bolt_cost"/>
        <set var="last" value="input.school"/>
        <do action="chant" with="words: 'Fiat lüx', school: input.school, loud: input.loud"/>
        <send input="hurt" to="input.target" with="amount: input.power"/>
        <push state="Glowing"/>
      </on>
      <on input="hurt"><add var="hp" value="-input.amount"/></on>
    </state>
    <state name="Glowing" duration="3t">
      <var name="size" value="1.5"/>
      <enter><do action="glow" with="size: size"/></enter>
    </state>
  </character>
</tables>
