<!-- The Gloamstep, an assassin: a dash that can be recast, poison, a parry, and a debt that falls due. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="shadowrun_dashes" value="3"/>
  <const name="shadowrun_window" value="3s"/>
  <const name="shadowrun_damage" value="40"/>
  <const name="venom_knife_damage" value="30"/>
  <const name="reckoning_share" value="50%"/>

  <character name="Gloamstep" extends="Hero" label="Gloamstep" icon="gloamstep"
             tooltip="An assassin who is never where you left him.">
    <attribute name="max_hp" value="680"/>
    <attribute name="attack_damage" value="50"/>
    <attribute name="speed" value="7"/>

    <cooldown name="slot1" time="8s" label="Shadowrun" icon="shadowrun"
              tooltip="Dash up to {shadowrun_dashes} times within {shadowrun_window}, dealing {shadowrun_damage} damage where you land."/>
    <cooldown name="slot2" time="5s" label="Venom Knife" icon="venom_knife"
              tooltip="Throw a knife that deals {venom_knife_damage} damage and poisons twice over."/>
    <cooldown name="slot3" time="12s" label="Riposte" icon="riposte"
              tooltip="For a moment, turn aside all harm, and stun the first foe to strike from close by."/>
    <cooldown name="slot4" time="30s" label="Reckoning" icon="reckoning"
              tooltip="Mark a foe. When the mark ends, it takes {reckoning_share%} of what you dealt it meanwhile."/>

    <!-- No "uses": the cooldown starts when the last recast is over. -->
    <on input="skill1" when="ready(slot1) and not has(Rooted)" cost="mana: 40" push="Shadowrun"/>
    <on input="skill2" uses="slot2" cost="mana: 30" push="ThrowVenomKnife"/>
    <on input="skill3" uses="slot3" cost="mana: 30" push="Riposte"/>
    <on input="skill4" when="can_hit(input.target, 6)" uses="slot4" cost="mana: 80">
      <push state="Reckoning" on="input.target"/>
    </on>

    <!-- While this frame is up, it takes the button before the floor does. -->
    <state name="Shadowrun" duration="shadowrun_window" label="Shadowrun" icon="shadowrun">
      <var name="recasts" value="shadowrun_dashes - 1"/>
      <enter><push state="ShadowDash"/></enter>
      <on input="skill1" when="not has(Rooted)" push="ShadowDash"><add var="recasts" value="-1"/></on>
      <on when="recasts == 0" pop="true"/>
      <exit><spend cooldown="slot1"/></exit>
    </state>
    <state name="ShadowDash" extends="Dash" duration="10t" label="Shadow Dash">
      <var name="pace" value="24"/>
      <on after="10t">
        <each in="foes(self, 2)"><send input="damage" to="it" with="amount: shadowrun_damage"/></each>
      </on>
    </state>

    <state name="Riposte" extends="Skill" duration="750ms" priority="100" label="Riposte">
      <var name="clip" value="'parry'"/>
      <var name="answered" value="false"/>
      <on incoming="Debuff" note="Taking it refuses the push."/>
      <on input="damage">
        <set var="input.amount" value="0"/>
        <if when="not answered and input.cause != Cause.periodic and can_hit(sender, 3)">
          <set var="answered" value="true"/>
          <push state="Stunned" on="sender"/>
        </if>
      </on>
    </state>
  </character>

  <state name="ThrowVenomKnife" of="Hero" extends="Skill" label="Venom Knife">
    <var name="clip" value="'throw'"/>
    <enter><set var="last_spell" value="ThrowVenomKnife"/></enter>
    <on after="100ms"><spawn character="VenomKnife" at="self" with="team: team, facing: facing"/></on>
  </state>
  <character name="VenomKnife" extends="Projectile">
    <attribute name="power" value="venom_knife_damage"/>
    <attribute name="look" value="'knife'"/>
    <on taken="impact">
      <push state="Poisoned" on="input.victim" as="owner"/>
      <push state="Poisoned" on="input.victim" as="owner"/>
    </on>
  </character>

  <state name="Reckoning" of="Unit" tags="Debuff" duration="3s" label="Reckoning" icon="reckoning">
    <var name="debt"/>
    <enter><do action="show_effect" with="effect: 'reckoning'"/></enter>
    <on taken="damage" when="sender == source"><add var="debt" value="input.amount * reckoning_share"/></on>
    <exit>
      <if when="reason == Reason.expired">
        <send input="damage" with="amount: debt, school: School.pure" as="source"/>
      </if>
    </exit>
  </state>
</tables>
