<!-- What every creature shares. game.xml includes this, and a change here rebuilds the game. -->
<tables version="1">
  <input name="damage" forced="true"><param name="amount"/></input>
  <action name="say"><param name="words" type="text"/></action>
  <action name="stars" async="true" note="Circles a stunned head."/>

  <character name="Creature" initial="Alive">
    <attribute name="hp" value="100" min="0"/>

    <state name="Alive">
      <on input="damage"><add var="hp" value="-input.amount"/></on>
      <on when="hp == 0">
        <do action="say" with="words: 'Argh.'"/>
        <despawn/>
      </on>
    </state>
    <state name="Stunned" duration="500ms">
      <enter><do action="stars"/></enter>
    </state>
  </character>
</tables>
