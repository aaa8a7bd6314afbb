<!-- The Voltwitch: chain lightning, stacks that fade one by one, a blink, and a channel that a stun breaks. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="arc_damage" value="100"/>
  <const name="arc_targets" value="4"/>
  <const name="arc_falloff" value="20%"/>
  <const name="static_limit" value="3"/>
  <const name="discharge_damage" value="40"/>
  <const name="flicker_range" value="6"/>
  <const name="tempest_damage" value="40"/>

  <character name="Voltwitch" extends="Hero" label="Voltwitch" icon="voltwitch"
             tooltip="A mage whose attacks leave static on her foes.">
    <attribute name="max_hp" value="620"/>
    <attribute name="attack_damage" value="35"/>
    <attribute name="attack_range" value="7"/>
    <attribute name="missile" value="'spark'"/>

    <cooldown name="slot1" time="6s" label="Chain Lightning" icon="chain_lightning"
              tooltip="Deals {arc_damage} magic damage and jumps on, to {arc_targets} foes in all, {arc_falloff%} weaker each time."/>
    <cooldown name="slot2" time="8s" label="Discharge" icon="discharge"
              tooltip="Consumes the static on foes nearby, for {discharge_damage} magic damage a stack. {static_limit} stacks stun."/>
    <cooldown name="slot3" time="12s" label="Flicker" icon="flicker" tooltip="Blink up to {flicker_range} metres."/>
    <cooldown name="slot4" time="30s" label="Tempest" icon="tempest"
              tooltip="Channel a storm that deals {tempest_damage} magic damage twice a second, and stuns if it runs its course."/>

    <on input="skill1" when="can_hit(input.target, 9)" uses="slot1" cost="mana: 60" push="ChainLightning"/>
    <on input="skill2" uses="slot2" cost="mana: 40" push="Discharge"/>
    <on input="skill3" when="not has(Rooted)" uses="slot3" cost="mana: 30" push="Flicker"/>
    <on input="skill4" uses="slot4" cost="mana: 100" push="Tempest"/>

    <on taken="dealt" when="input.cause == Cause.attack"><push state="Static" on="sender"/></on>

    <state name="Discharge" extends="Skill" label="Discharge">
      <on after="200ms">
        <each in="foes(self, 8)" where="it.has(Static)">
          <send input="damage" to="it" with="amount: discharge_damage * it.stacks(Static), school: School.magic"/>
          <if when="it.stacks(Static) == static_limit"><push state="Stunned" on="it"/></if>
          <remove state="Static" on="it"/>
        </each>
      </on>
    </state>

    <state name="Flicker" extends="Skill" duration="100ms" label="Flicker">
      <enter><send input="displace" with="heading: facing, length: min(aim_distance(), flicker_range)"/></enter>
    </state>
  </character>

  <state name="Static" of="Unit" tags="Debuff" duration="3s" stacking="refresh" max-stacks="static_limit" decay="one"
         label="Static" icon="static" tooltip="Resistance is lowered for each of up to {max_stacks} stacks.">
    <modifier attribute="resistance" add="-5"/>
  </state>

  <state name="ChainLightning" of="Hero" extends="Skill" label="Chain Lightning">
    <enter><set var="last_spell" value="ChainLightning"/></enter>
    <on after="200ms" when="can_hit(target, 10)">
      <spawn character="Arc" at="self" with="team: team, victim: target"/>
    </on>
  </state>
  <!-- The bolt is an entity, so it goes on jumping whatever happens to its caster. -->
  <character name="Arc" extends="Hazard" initial="Jumping">
    <attribute name="power" value="arc_damage"/>
    <attribute name="school" value="School.magic"/>
    <attribute name="look" value="'lightning'"/>
    <attribute name="victim" type="entity"/>

    <state name="Jumping">
      <var name="struck" type="entity" size="arc_targets"/>
      <run>
        <repeat times="arc_targets">
          <require when="victim.hp > 0"/>
          <do action="show_beam" with="effect: look, origin: victim, x: x, y: y"/>
          <send input="impact" with="victim: victim"/>
          <append var="struck" value="victim"/>
          <set var="x" value="victim.x"/>
          <set var="y" value="victim.y"/>
          <wait for="100ms"/>
          <set var="power" value="power * (1 - arc_falloff)"/>
          <set var="victim" value="first(foes(self, 5), not contains(struck, it))"/>
        </repeat>
      </run>
      <on done="any"><despawn/></on>
    </state>
  </character>

  <state name="Tempest" of="Hero" extends="Skill" duration="3s" label="Tempest">
    <var name="clip" value="'channel'"/>
    <enter>
      <set var="last_spell" value="Tempest"/>
      <do action="show_effect" with="effect: 'tempest', radius: 7"/>
    </enter>
    <on every="500ms">
      <each in="foes(self, 7)"><send input="damage" to="it" with="amount: tempest_damage, school: School.magic"/></each>
    </on>
    <on input="move" pop="failure" pass="true" note="Walking away ends it."/>
    <exit>
      <if when="reason == Reason.expired">
        <each in="foes(self, 7)"><push state="Stunned" on="it"/></each>
      </if>
    </exit>
  </state>
</tables>
