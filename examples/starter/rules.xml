<!-- The game's rules. After a change, `make test` plays the scenarios and `make run` the game. -->
<tables version="1" tick-rate="60">
  <input name="fireball" tags="Order"><param name="target" type="entity"/></input>
  <input name="damage" forced="true"><param name="amount"/></input>
  <action name="say"><param name="words" type="text"/></action>

  <character name="Creature" initial="Alive">
    <attribute name="hp" value="100" min="0"/>
    <state name="Alive">
      <on input="damage"><add var="hp" value="-input.amount"/></on>
      <on when="hp == 0">
        <do action="say" with="words: 'Ouch.'"/>
        <despawn/>
      </on>
    </state>
  </character>

  <character name="Mage" extends="Creature">
    <cooldown name="fire" time="2s"/>
    <on input="fireball" uses="fire" push="Casting" with="victim: input.target"/>
    <state name="Casting" duration="500ms" blocks="Order">
      <var name="victim" type="entity"/>
      <enter><do action="say" with="words: 'Burn!'"/></enter>
      <on after="400ms"><send input="damage" to="victim" with="amount: 40"/></on>
    </state>
  </character>
</tables>
