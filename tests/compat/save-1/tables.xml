<!-- Frozen with the saves beside it. Two ticks after `go`, a Keeper has one of everything that a save can hold but a
     request. In request.save it has that too, from a `late` with an amount of 40 on the second tick. -->
<tables version="1" allow="unreachable-state">
  <enum name="Mood" values="calm angry"/>
  <input name="go"/>
  <input name="tap"/>
  <input name="double" pattern="tap tap" gap="20t"/>
  <input name="late" buffer="20t"><param name="amount" value="7"/></input>
  <action name="glow" async="true"><param name="look" type="text"/></action>

  <character name="Keeper" initial="Alive">
    <attribute name="score"/>
    <attribute name="mood" type="Mood"/>
    <attribute name="spell" value="Chanting"/>
    <attribute name="seen" type="entity" size="3"/>
    <cooldown name="rite" time="8t" charges="2"/>
    <on every="2.5t"><add var="score" value="1"/></on>
    <on input="double"><add var="score" value="1000"/></on>

    <state name="Alive">
      <on input="go" uses="rite" push="Chanting">
        <set var="mood" value="Mood.angry"/>
        <append var="seen" value="self"/>
        <send input="tap"/>
        <send input="tap" delay="9t"/>
        <send input="late"/>
        <push state="Queued"/>
        <push state="Queued" with="gift: 200"/>
      </on>
      <on input="late" when="not has(Chanting)"><add var="score" value="input.amount"/></on>
    </state>
    <state name="Chanting">
      <enter><do action="glow" with="look: 'gold'"/></enter>
      <run>
        <let name="due" value="score + 30"/>
        <parallel><call state="Bowing"/><wait for="6t"/></parallel>
        <add var="score" value="due"/>
      </run>
    </state>
    <state name="Bowing" duration="4t"/>
    <state name="Queued" duration="5t" channel="line">
      <var name="gift" value="100"/>
      <exit><add var="score" value="gift"/></exit>
    </state>
  </character>
</tables>
