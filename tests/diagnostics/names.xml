<tables version="1">
  <const name="burn" value="1"/>
  <const name="burn" value="2"/> <!-- error[duplicate]: burn -->
  <const name="self" value="2"/> <!-- error[hidden-name]: self -->
  <enum name="School" values="fire fire"/> <!-- error[duplicate]: fire -->
  <enum name="Reason" values="none"/> <!-- error[duplicate]: Reason -->
  <input name="hit" tags="Order"><param name="amount"/></input>
  <input name="heal"/>
  <character name="Cat"><attribute name="mood"/><state name="Nap"/></character>
  <character name="Dog"><attribute name="mood" value="true"/><state name="Nap"/></character>
  <character name="Pup" extends="Dog">
    <state name="Nap"/> <!-- error[duplicate]: inherits -->
    <attribute name="mood" type="number"/> <!-- error[type]: inherited -->
  </character>
  <character name="Unit" initial="Idle">
    <attribute name="health"/>
    <attribute name="burn"/> <!-- error[hidden-name]: constant -->
    <state name="Idle" blocks="Ordr"> <!-- error[matches-nothing]: Order -->
      <on input="hti"/> <!-- error[unknown-name]: hit -->
      <on input="hit" push="Nap"/> <!-- error[ambiguous-name]: Cat.Nap -->
      <on input="hit" when="sender.mood"/> <!-- error[ambiguous-name]: mood -->
      <on input="hit" when="helth gt 0"/> <!-- error[unknown-name]: health -->
      <on input="hit" when="amount gt 0"/> <!-- error[unknown-name]: input.amount -->
      <on input="hit heal" when="input.amount gt 0"/> <!-- error[unknown-name]: common to all -->
      <on input="hit" when="has(Stuned)"/> <!-- error[matches-nothing]: Stunned -->
      <on input="hit" when="School.fier == School.fire"/> <!-- error[unknown-name]: fire -->
      <on input="hit" uses="q"/> <!-- error[unknown-name]: cooldown -->
      <on input="hit"><let name="health" value="1"/></on> <!-- error[hidden-name]: attribute -->
      <on input="hit"><if when="true"><let name="x" value="1"/></if><set var="health" value="x"/></on> <!-- error[unknown-name]: `x` -->
    </state>
    <state name="Stunned"/>
  </character>
  <state name="Loose"><modifier attribute="health" add="1"/></state> <!-- error[unknown-name]: of= -->
  <state name="Lost" of="Uint"><enter><set var="health" value="health"/></enter></state> <!-- error[unknown-name]: Unit -->
</tables>
