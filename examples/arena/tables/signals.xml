<!-- What the parts of a match say to one another, and to the game. -->
<tables version="1">
  <input name="score" note="To the referee."><param name="side"/><param name="points"/></input>
  <input name="new_match" forced="true" note="From the referee to every unit."/>
  <input name="autopilot" forced="true" note="From the game: whether a bot is to play this hero.">
    <param name="engaged" type="bool"/>
  </input>

  <action name="announce" only="client" note="A line across the screen, in a side's colour.">
    <param name="words" type="text"/>
    <param name="side"/>
  </action>
  <action name="show_hit" only="client" note="A player's blow has landed."><param name="victim" type="entity"/></action>
  <action name="log_result" only="server"><param name="blue"/><param name="red"/></action>
  <action name="clear_tallies" note="The game forgets each player's kills and deaths."/>
</tables>
