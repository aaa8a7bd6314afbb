<tables version="1">
  <input name="light" tags="Order"><param name="target" type="entity"/></input>
  <input name="heavy" tags="Order"><param name="target" type="entity"/></input>
  <input name="guard" tags="Order"/>
  <input name="damage" forced="true"><param name="amount"/></input>

  <character name="Fighter" initial="Standing">
    <attribute name="hp" value="8" min="0"/>
    <cooldown name="wind" time="45t"/>
    <cooldown name="nerve" time="20t"/>

    <state name="Standing">
      <on input="light" push="Light" with="victim: input.target"/>
      <on input="heavy" uses="wind" push="Heavy" with="victim: input.target"/>
      <on input="guard" uses="nerve" push="Guard"/>
      <on input="damage"><add var="hp" value="-input.amount"/></on>
      <on when="hp == 0" to="Down"/>
    </state>
    <state name="Down" blocks="*" cancels="*" immune="*" final="true"/>

    <state name="Light" tags="Busy" blocks="Order" duration="8t">
      <var name="victim" type="entity"/>
      <on after="3t"><send input="damage" to="victim" with="amount: 1"/></on>
    </state>
    <state name="Heavy" tags="Busy" blocks="Order" duration="14t">
      <var name="victim" type="entity"/>
      <on after="8t">
        <send input="damage" to="victim" with="amount: 2"/>
        <push state="Stunned" on="victim" for="12t"/>
      </on>
    </state>
    <state name="Guard" tags="Busy" blocks="Order" immune="Stunned" duration="6t"><on input="damage"/></state>
    <state name="Stunned" blocks="Order" cancels="Busy"/>
  </character>
</tables>
