<!-- A unit with a basic attack, melee or ranged. For an on-hit effect, add
     <on taken="dealt" when="input.cause == Cause.attack">, where the sender is the victim. -->
<tables version="1">
  <include file="projectile.xml"/>

  <character name="Attacker" extends="Unit">
    <attribute name="attack_damage" value="40" min="0" label="Attack damage"/>
    <attribute name="attack_range" value="2" label="Attack range"/>
    <attribute name="attack_speed" value="1" min="0.1" max="3" label="Attacks a second"/>
    <attribute name="missile" type="text" note="The look of what it shoots. Without one it is a melee attacker."/>
    <cooldown name="weapon" time="1s / attack_speed"/>

    <!-- On the floor, so that any state of an heir can take "attack" first. -->
    <on input="attack" when="can_hit(input.target, attack_range)" uses="weapon" push="Attacking"/>

    <state name="Attacking" tags="Busy" blocks="Order" duration="300ms" label="Attack">
      <enter><do action="play_clip" with="clip: 'attack'"/></enter>
      <on after="200ms" when="can_hit(target, attack_range + 1)" note="A step away does not dodge it; a dash does.">
        <do action="play_sound" with="sound: 'attack'"/>
        <if when="missile == ''">
          <send input="damage" to="target" with="amount: attack_damage, cause: Cause.attack"/>
        </if>
        <else>
          <spawn character="Projectile" at="self"
                 with="team: team, target: target, range: attack_range * 2, look: missile,
                       power: attack_damage, cause: Cause.attack"/>
        </else>
      </on>
    </state>
  </character>
</tables>
