<!-- What the library tells the game. No rule depends on what the game does with these.
     An async action has a begin and exactly one end, so nothing is left playing. -->
<tables version="1">
  <action name="play_clip" async="true" note="An animation, until its state ends.">
    <param name="clip" type="text"/>
  </action>
  <action name="play_sound" note="A sound, once.">
    <param name="sound" type="text"/>
  </action>
  <action name="show_effect" async="true" note="A visual that follows the entity, until its state ends.">
    <param name="effect" type="text"/>
    <param name="radius" value="0"/>
  </action>
  <action name="show_burst" note="A flash from the entity: a circle, or a cone of this spread about its facing.">
    <param name="effect" type="text"/>
    <param name="radius" value="0"/>
    <param name="spread" value="360"/>
  </action>
  <action name="show_beam" note="A flash from an entity to a point.">
    <param name="effect" type="text"/>
    <param name="origin" type="entity"/>
    <param name="x"/>
    <param name="y"/>
  </action>
  <action name="show_number" note="Health gained, or lost if negative.">
    <param name="amount"/>
  </action>
  <action name="move_body" note="A step for the game's physics to make. Only for units with game_physics.">
    <param name="dx"/>
    <param name="dy"/>
  </action>
</tables>
