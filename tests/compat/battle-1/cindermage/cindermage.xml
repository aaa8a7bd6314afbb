<!-- The Cindermage marks a foe with a spell, and cashes the mark in with her next basic attack.
     Her spells stand outside the character, so that any hero who steals one can cast it. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="brand_damage" value="70"/>
  <const name="brand_bonus" value="60"/>
  <const name="brand_time" value="4s"/>
  <const name="ember_trap_damage" value="30"/>
  <const name="flame_fan_damage" value="90"/>
  <const name="starfall_damage" value="220"/>

  <character name="Cindermage" extends="Hero" label="Cindermage" icon="cindermage"
             tooltip="A mage who brands her foes, then sets the brand off.">
    <attribute name="max_hp" value="650"/>
    <attribute name="attack_damage" value="35"/>
    <attribute name="attack_range" value="8"/>
    <attribute name="missile" value="'ember'"/>

    <cooldown name="slot1" time="4s" label="Brand" icon="brand"
              tooltip="Deals {brand_damage} magic damage and marks for {brand_time}. Your next attack consumes the mark for {brand_bonus} more."/>
    <cooldown name="slot2" time="8s" charges="2" label="Ember Trap" icon="ember_trap"
              tooltip="Lays a trap that deals {ember_trap_damage} magic damage and sets alight. Holds {charges} charges."/>
    <cooldown name="slot3" time="6s" label="Flame Fan" icon="flame_fan"
              tooltip="Deals {flame_fan_damage} magic damage in a cone."/>
    <cooldown name="slot4" time="30s" label="Starfall" icon="starfall"
              tooltip="After a second, a star lands for {starfall_damage} magic damage."/>

    <on input="skill1" when="can_hit(input.target, 9)" uses="slot1" cost="mana: 40" push="Brand"/>
    <on input="skill2" uses="slot2" cost="mana: 30" push="LayEmberTrap"/>
    <on input="skill3" uses="slot3" cost="mana: 50" push="FlameFan"/>
    <on input="skill4" uses="slot4" cost="mana: 100" push="Starfall"/>

    <on taken="dealt" when="input.cause == Cause.attack and sender.has(Marked, self)" note="Only her own mark.">
      <remove state="Marked" on="sender" by="self"/>
      <send input="damage" to="sender" with="amount: brand_bonus, school: School.magic"/>
      <do action="play_sound" with="sound: 'brand_burst'"/>
    </on>
  </character>

  <state name="Brand" of="Hero" extends="Skill" label="Brand">
    <enter><set var="last_spell" value="Brand"/></enter>
    <on after="200ms" when="can_hit(target, 10)">
      <do action="show_beam" with="effect: 'brand', origin: self, x: target.x, y: target.y"/>
      <send input="damage" to="target" with="amount: brand_damage, school: School.magic"/>
      <push state="Marked" on="target"/>
    </on>
  </state>
  <state name="Marked" of="Unit" tags="Debuff" duration="brand_time" stacking="refresh" per-source="true"
         label="Marked" icon="brand" tooltip="The Cindermage's next attack deals {brand_bonus} more.">
    <enter><do action="show_effect" with="effect: 'brand'"/></enter>
  </state>

  <state name="LayEmberTrap" of="Hero" extends="Skill" label="Ember Trap">
    <enter><set var="last_spell" value="LayEmberTrap"/></enter>
    <on after="200ms"><spawn character="EmberTrap" with="team: team, x: reach_x(7), y: reach_y(7)"/></on>
  </state>
  <character name="EmberTrap" extends="Trap" label="Ember Trap" icon="ember_trap">
    <attribute name="power" value="ember_trap_damage"/>
    <attribute name="school" value="School.magic"/>
    <attribute name="look" value="'ember_trap'"/>
    <on taken="impact"><push state="Burning" on="input.victim" as="owner"/></on>
  </character>

  <state name="FlameFan" of="Hero" extends="Skill" label="Flame Fan">
    <enter><set var="last_spell" value="FlameFan"/></enter>
    <on after="200ms">
      <do action="show_burst" with="effect: 'flame_fan', radius: 6, spread: 60"/>
      <each in="foes_in_cone(facing, 6, 60)">
        <send input="damage" to="it" with="amount: flame_fan_damage, school: School.magic"/>
      </each>
    </on>
  </state>

  <state name="Starfall" of="Hero" extends="Skill" duration="500ms" label="Starfall">
    <var name="clip" value="'cast_high'"/>
    <enter><set var="last_spell" value="Starfall"/></enter>
    <on after="500ms">
      <spawn character="Zone" with="team: team, x: reach_x(12), y: reach_y(12), radius: 3, look: 'starfall',
                                    power: starfall_damage, school: School.magic"/>
    </on>
  </state>
</tables>
