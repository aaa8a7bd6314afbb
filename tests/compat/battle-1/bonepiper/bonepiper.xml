<!-- The Bonepiper: a summon with a mind of its own, a tether, a snare, and an aura that weakens. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="rattler_lifetime" value="12s"/>
  <const name="siphon_damage" value="25"/>
  <const name="siphon_range" value="9"/>
  <const name="grasp_damage" value="50"/>
  <const name="grasp_root" value="1.5s"/>
  <const name="dirge_weakness" value="30%"/>

  <character name="Bonepiper" extends="Hero" label="Bonepiper" icon="bonepiper"
             tooltip="A summoner who lets the dead do his fighting.">
    <attribute name="max_hp" value="700"/>
    <attribute name="attack_damage" value="30"/>
    <attribute name="attack_range" value="7"/>
    <attribute name="missile" value="'bone'"/>
    <attribute name="servant" type="entity"/>

    <cooldown name="slot1" time="8s" label="Raise Rattler" icon="rattler"
              tooltip="Raise a skeleton that fights for {rattler_lifetime}, in place of any that you have."/>
    <cooldown name="slot2" time="10s" label="Siphon" icon="siphon"
              tooltip="Channel to drain {siphon_damage} health twice a second from a foe within {siphon_range} metres."/>
    <cooldown name="slot3" time="10s" label="Grasping Bones" icon="grasp"
              tooltip="Hands burst from the ground, to deal {grasp_damage} damage and root for {grasp_root}."/>
    <cooldown name="slot4" time="30s" label="Dirge" icon="dirge"
              tooltip="For a while, foes near you deal {dirge_weakness%} less with attacks."/>

    <on input="skill1" uses="slot1" cost="mana: 50" push="RaiseRattler"/>
    <on input="skill2" when="can_hit(input.target, siphon_range)" uses="slot2" cost="mana: 40" push="Siphon"/>
    <on input="skill3" uses="slot3" cost="mana: 50" push="GraspingBones"/>
    <on input="skill4" uses="slot4" cost="mana: 100" push="Dirge"/>

    <state name="RaiseRattler" extends="Skill" label="Raise Rattler">
      <on after="200ms">
        <send input="kill" to="servant" as="none"/>
        <spawn character="Rattler" with="team: team, x: reach_x(2), y: reach_y(2)" into="servant"/>
      </on>
    </state>

    <state name="Dirge" extends="Aura" tags="Buff" duration="6s" label="Dirge" icon="dirge">
      <var name="grants" type="state" value="Withered"/>
      <var name="radius" value="8"/>
      <var name="hostile" value="true"/>
      <enter><do action="show_effect" with="effect: 'dirge', radius: radius"/></enter>
    </state>
  </character>

  <state name="Withered" of="Attacker" tags="Debuff" stacking="refresh" label="Withered" icon="dirge">
    <modifier attribute="attack_damage" percent="-dirge_weakness"/>
  </state>

  <character name="Rattler" extends="Attacker" initial="Serving" label="Rattler" icon="rattler">
    <attribute name="max_hp" value="150"/>
    <attribute name="attack_damage" value="25"/>

    <state name="Serving">
      <on every="250ms">
        <let name="foe" value="first(foes(self, 10))"/>
        <if when="not exists(owner) or owner.hp == 0"><despawn/></if>
        <elif when="can_hit(foe, attack_range)">
          <if when="ready(weapon)"><send input="attack" with="target: foe"/></if>
        </elif>
        <elif when="foe != none"><push state="Striding" with="heading: bearing(self, foe)"/></elif>
        <elif when="distance(self, owner) > 3"><push state="Striding" with="heading: bearing(self, owner)"/></elif>
      </on>
      <on when="hp == 0"><despawn/></on>
      <on after="rattler_lifetime"><despawn/></on>
    </state>
  </character>

  <state name="Siphon" of="Hero" extends="Skill" duration="2s" label="Siphon">
    <var name="clip" value="'channel'"/>
    <enter><set var="last_spell" value="Siphon"/></enter>
    <on every="500ms" when="not can_hit(target, siphon_range)" pop="failure"/>
    <on every="500ms">
      <do action="show_beam" with="effect: 'siphon', origin: self, x: target.x, y: target.y"/>
      <send input="damage" to="target" with="amount: siphon_damage, school: School.magic"/>
      <send input="heal" with="amount: siphon_damage"/>
    </on>
  </state>

  <state name="GraspingBones" of="Hero" extends="Skill" label="Grasping Bones">
    <enter><set var="last_spell" value="GraspingBones"/></enter>
    <on after="200ms"><spawn character="BoneHands" with="team: team, x: reach_x(9), y: reach_y(9)"/></on>
  </state>
  <character name="BoneHands" extends="Zone">
    <attribute name="power" value="grasp_damage"/>
    <attribute name="radius" value="2"/>
    <attribute name="period" value="500ms"/>
    <attribute name="look" value="'bone_hands'"/>
    <on taken="impact"><push state="Rooted" on="input.victim" for="grasp_root" as="owner"/></on>
  </character>
</tables>
