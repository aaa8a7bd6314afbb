<tables version="1" tick-rate="60">
  <include file="creature.xml"/>
  <input name="bash"><param name="target" type="entity"/></input>

  <character name="Knight" extends="Creature">
    <cooldown name="arm" time="1s"/>
    <on input="bash" uses="arm" push="Bash" with="victim: input.target"/>

    <state name="Bash" duration="300ms">
      <var name="victim" type="entity"/>
      <enter><do action="say" with="words: 'Have at you!'"/></enter>
      <on after="200ms">
        <send input="damage" to="victim" with="amount: 40"/>
        <push state="Stunned" on="victim"/>
      </on>
    </state>
  </character>
</tables>
