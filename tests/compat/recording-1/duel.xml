<!-- The tables of duel.pdr, which has every kind of entry. -->
<tables version="1" tick-rate="10">
  <enum name="School" values="fire frost"/>
  <query name="can_see" type="bool"><param name="other" type="entity"/></query>
  <query name="armour"/>
  <input name="hit"><param name="amount"/><param name="school" type="School"/></input>
  <input name="aim"><param name="at" type="entity"/></input>
  <character name="Unit" initial="Alive">
    <attribute name="hp" value="100"/>
    <attribute name="luck" value="random(10)"/>
    <attribute name="last" type="School"/>
    <attribute name="sightings"/>
    <state name="Alive">
      <on input="hit">
        <add var="hp" value="armour() - input.amount"/>
        <set var="last" value="input.school"/>
      </on>
      <on input="aim" when="can_see(input.at)"><add var="sightings" value="1"/></on>
    </state>
    <state name="Burning" allow="unreachable-state" tags="Debuff" duration="2s">
      <var name="dose" value="1"/>
      <on every="2t"><add var="hp" value="-dose"/></on>
    </state>
    <state name="Cursed" allow="unreachable-state" tags="Debuff"/>
  </character>
</tables>
