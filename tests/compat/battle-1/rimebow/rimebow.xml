<!-- The Rimebow keeps her distance: every arrow slows, and her great arrow stuns for three seconds. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="chill_slow" value="25%"/>
  <const name="volley_damage" value="45"/>
  <const name="tailwind_haste" value="30%"/>
  <const name="tailwind_time" value="4s"/>
  <const name="great_arrow_damage" value="120"/>
  <const name="great_arrow_stun" value="3s"/>

  <action name="encase_in_ice" async="true" note="Begins when the great arrow stuns, and ends when that stun does."/>

  <character name="Rimebow" extends="Hero" label="Rimebow" icon="rimebow"
             tooltip="An archer whose arrows slow by {chill_slow%}.">
    <attribute name="max_hp" value="650"/>
    <attribute name="attack_damage" value="45"/>
    <attribute name="attack_range" value="10"/>
    <attribute name="missile" value="'frost_arrow'"/>

    <cooldown name="slot1" time="5s" label="Volley" icon="volley"
              tooltip="Fires a fan of three arrows, each of which deals {volley_damage} damage and slows."/>
    <cooldown name="slot2" time="12s" label="Tailwind" icon="tailwind"
              tooltip="Run {tailwind_haste%} faster and shoot twice as fast for {tailwind_time}."/>
    <cooldown name="slot3" time="8s" charges="2" label="Vault" icon="vault"
              tooltip="Leap away from your aim. Holds {charges} charges."/>
    <cooldown name="slot4" time="30s" label="Great Arrow" icon="great_arrow"
              tooltip="A long shot that deals {great_arrow_damage} magic damage and stuns for {great_arrow_stun}."/>

    <on input="skill1" uses="slot1" cost="mana: 40" push="Volley"/>
    <on input="skill2" uses="slot2" cost="mana: 40" push="Tailwind"/>
    <on input="skill3" uses="slot3" push="Vault"/>
    <on input="skill4" uses="slot4" cost="mana: 100" push="DrawGreatArrow"/>

    <on taken="dealt" when="input.cause == Cause.attack"><push state="Chilled" on="sender"/></on>

    <state name="Tailwind" extends="Hasted" duration="tailwind_time" label="Tailwind" icon="tailwind">
      <var name="strength" value="tailwind_haste"/>
      <modifier attribute="attack_speed" percent="100%"/>
      <enter><do action="show_effect" with="effect: 'tailwind'"/></enter>
    </state>

    <state name="Vault" extends="Dash" label="Vault">
      <var name="clip" value="'vault'"/>
      <var name="heading" value="facing + 180"/>
      <var name="pace" value="24"/>
    </state>
  </character>

  <state name="Chilled" of="Unit" extends="Slowed" duration="2s" stacking="longest"
         label="Chilled" icon="chill" tooltip="Moves {chill_slow%} slower.">
    <var name="strength" value="chill_slow"/>
    <enter><do action="show_effect" with="effect: 'chill'"/></enter>
  </state>

  <state name="Volley" of="Hero" extends="Skill" label="Volley">
    <var name="clip" value="'shoot'"/>
    <enter><set var="last_spell" value="Volley"/></enter>
    <on after="200ms">
      <do action="play_sound" with="sound: 'volley'"/>
      <spawn character="FrostArrow" at="self" with="team: team, facing: facing - 15"/>
      <spawn character="FrostArrow" at="self" with="team: team, facing: facing"/>
      <spawn character="FrostArrow" at="self" with="team: team, facing: facing + 15"/>
    </on>
  </state>
  <character name="FrostArrow" extends="Projectile">
    <attribute name="power" value="volley_damage"/>
    <attribute name="look" value="'frost_arrow'"/>
    <on taken="impact"><push state="Chilled" on="input.victim" as="owner"/></on>
  </character>

  <state name="DrawGreatArrow" of="Hero" extends="Skill" duration="500ms" label="Great Arrow">
    <var name="clip" value="'draw_long'"/>
    <enter><set var="last_spell" value="DrawGreatArrow"/></enter>
    <on after="500ms">
      <do action="play_sound" with="sound: 'great_arrow'"/>
      <spawn character="GreatArrow" at="self" with="team: team, facing: facing"/>
    </on>
  </state>
  <character name="GreatArrow" extends="Projectile">
    <attribute name="power" value="great_arrow_damage"/>
    <attribute name="school" value="School.magic"/>
    <attribute name="radius" value="1"/>
    <attribute name="range" value="30"/>
    <attribute name="look" value="'great_arrow'"/>
    <on taken="impact"><push state="Frozen" on="input.victim" as="owner"/></on>
  </character>
  <state name="Frozen" of="Unit" extends="Stunned" duration="great_arrow_stun" label="Frozen" icon="great_arrow">
    <enter><do action="encase_in_ice"/></enter>
  </state>
</tables>
