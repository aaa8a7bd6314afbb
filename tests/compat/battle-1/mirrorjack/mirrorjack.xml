<!-- The Mirrorjack, a trickster who steals spells. A spell is a state, so it can be kept in an attribute and pushed
     later. He knows no other hero: he can take any spell that is of="Hero" and sets last_spell. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="shard_damage" value="70"/>
  <const name="shard_hits" value="3"/>
  <const name="hush_time" value="2s"/>
  <const name="pilfer_time" value="20s"/>

  <character name="Mirrorjack" extends="Hero" label="Mirrorjack" icon="mirrorjack"
             tooltip="A trickster who turns his foes' spells on them.">
    <attribute name="max_hp" value="660"/>
    <attribute name="attack_range" value="7"/>
    <attribute name="missile" value="'glint'"/>

    <cooldown name="slot1" time="5s" label="Glass Shard" icon="shard"
              tooltip="Deals {shard_damage} magic damage to up to {shard_hits} foes in a row. A stolen spell takes its place."/>
    <cooldown name="slot2" time="14s" label="Changeling" icon="changeling" tooltip="Trade places with a friend or a foe."/>
    <cooldown name="slot3" time="12s" label="Hush" icon="hush" tooltip="Silences the foes in a line for {hush_time}."/>
    <cooldown name="slot4" time="20s" label="Pilfer" icon="pilfer"
              tooltip="Steal the spell that a foe cast last, for {pilfer_time}."/>

    <on input="skill1" when="not has(Stolen)" uses="slot1" cost="mana: 40" push="ThrowShard"/>
    <on input="skill2" when="input.target != self and input.target.hp > 0 and distance(self, input.target) le 10"
        uses="slot2" cost="mana: 50" push="Changeling"/>
    <on input="skill3" uses="slot3" cost="mana: 50" push="Hush"/>
    <on input="skill4" when="can_hit(input.target, 10) and input.target.last_spell != none" uses="slot4" cost="mana: 50"
        push="Stolen" with="spell: input.target.last_spell">
      <recharge cooldown="slot1"/>
    </on>

    <state name="Stolen" duration="pilfer_time" stacking="replace" label="Stolen spell" icon="pilfer">
      <var name="spell" type="state"/>
      <enter><do action="play_sound" with="sound: 'pilfer'"/></enter>
      <on input="skill1" uses="slot1" cost="mana: 40"><push state="(spell)"/></on>
    </state>
  </character>

  <state name="ThrowShard" of="Hero" extends="Skill" label="Glass Shard">
    <enter><set var="last_spell" value="ThrowShard"/></enter>
    <on after="200ms">
      <spawn character="Projectile" at="self"
             with="team: team, facing: facing, look: 'shard', power: shard_damage, school: School.magic, max_hits: shard_hits"/>
    </on>
  </state>

  <!-- Both steps are measured from where the two stood when the tick began. -->
  <state name="Changeling" of="Hero" extends="Skill" label="Changeling">
    <enter><set var="last_spell" value="Changeling"/></enter>
    <on after="200ms" when="target.hp > 0 and distance(self, target) le 12">
      <send input="displace" with="heading: bearing(self, target), length: distance(self, target)"/>
      <send input="displace" to="target" with="heading: bearing(target, self), length: distance(self, target)"/>
    </on>
  </state>

  <state name="Hush" of="Hero" extends="Skill" label="Hush">
    <enter><set var="last_spell" value="Hush"/></enter>
    <on after="200ms">
      <do action="show_beam" with="effect: 'hush', origin: self, x: x + 10 * cos(facing), y: y + 10 * sin(facing)"/>
      <each in="foes_in_line(facing, 10, 2)"><push state="Silenced" on="it" for="hush_time"/></each>
    </on>
  </state>
</tables>
