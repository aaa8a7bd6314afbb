<!-- A small game for the tests of rollback and networking. It has every kind of state that must survive them. -->
<tables version="1">
  <input name="move"><param name="heading"/></input>
  <input name="attack" buffer="6t"><param name="target" type="entity"/></input>
  <input name="skill1"><param name="target" type="entity"/></input>
  <input name="skill2"><param name="target" type="entity"/></input>
  <input name="damage" forced="true"><param name="amount"/></input>
  <action name="glow" async="true"><param name="strength"/></action>
  <action name="hurt"><param name="amount"/></action>
  <action name="reward" only="server"/>
  <action name="shake" only="client"/>

  <character name="Fighter">
    <attribute name="team"/>
    <attribute name="x"/>
    <attribute name="y"/>
    <attribute name="hp" value="100"/>
    <attribute name="speed" value="0.25"/>
    <cooldown name="bash" time="30t"/>
    <on input="move"><set var="x" value="clamp(x + speed * cos(input.heading), 0, 20)"/></on>
    <on input="damage">
      <add var="hp" value="-input.amount"/>
      <do action="hurt" with="amount: input.amount"/>
      <do action="reward"/>
      <do action="shake"/>
    </on>
    <on input="attack"><push state="Casting" with="victim: input.target"/></on>
    <on input="skill1" uses="bash"><push state="Stunned" on="input.target"/></on>
    <on input="skill2"><push state="Slowed" on="input.target"/></on>

    <state name="Casting" blocks="attack">
      <var name="victim" type="entity"/>
      <enter><do action="glow" with="strength: 1 + random(3)"/></enter>
      <run>
        <call state="Windup"/>
        <spawn character="Bolt" with="victim: victim"/>
      </run>
    </state>
    <state name="Windup" duration="12t"><run><wait for="10t"/></run></state>
    <state name="Stunned" duration="20t" stacking="refresh" blocks="attack move" cancels="Casting"/>
    <state name="Slowed" duration="40t">
      <var name="factor" value="0.5"/>
      <modifier attribute="speed" multiply="factor"/>
      <on every="15t"><send input="damage" with="amount: 1" delay="3t"/></on>
    </state>
  </character>

  <character name="Bolt" initial="Flying">
    <attribute name="victim" type="entity"/>
    <state name="Flying">
      <enter><do action="glow" with="strength: 9"/></enter>
      <on after="8t"><send to="victim" input="damage" with="amount: 5"/><despawn/></on>
    </state>
  </character>
</tables>
