<!-- The course of a match: waves of minions, something to heal with, and a boss who comes back stronger. -->
<tables version="1">
  <include file="minions.xml"/>
  <include file="../../../tables/slagtyrant/slagtyrant.xml"/>

  <const name="wave_period" value="14s"/>
  <const name="boss_delay" value="30s"/>
  <const name="respawn_time" value="3s"/>
  <const name="bloom_heal" value="250"/>
  <const name="bloom_period" value="15s"/>
  <const name="lanes" values="-3 0 3"/>

  <input name="hurry" forced="true" note="Comes just before a skill's order, which could not wait out a whole basic attack.">
    <param name="slot"/>
  </input>

  <character name="Referee" initial="Waves Blooms Lull" label="Referee">
    <attribute name="round" value="1"/>
    <attribute name="boss" type="entity"/>
    <attribute name="boss_due" type="time" note="When the next boss comes, for the game to count down to."/>

    <state name="Waves">
      <on every="wave_period" from="1s">
        <each in="lanes">
          <spawn character="Grunt" with="team: 1, x: -19, y: it"/>
          <spawn character="Grunt" with="team: 2, x: 19, y: it"/>
        </each>
        <spawn character="Slinger" with="team: 1, x: -21, y: 0"/>
        <spawn character="Slinger" with="team: 2, x: 21, y: 0"/>
      </on>
    </state>

    <state name="Blooms">
      <on every="bloom_period" from="5s">
        <spawn character="Bloom" with="x: -2, y: -9"/>
        <spawn character="Bloom" with="x: -2, y: 9"/>
      </on>
    </state>

    <state name="Lull">
      <enter><set var="boss_due" value="now + boss_delay"/></enter>
      <on after="boss_delay" to="Siege">
        <spawn character="Tyrant" with="x: 8, y: 0, max_hp: 2000 + 1000 * round, fury: 0.5 + round / 4" into="boss"/>
      </on>
    </state>
    <state name="Siege">
      <on every="500ms" when="boss.hp == 0" to="Lull"><add var="round" value="1"/></on>
    </state>
  </character>

  <character name="Tyrant" extends="Slagtyrant" initial="Looming" label="Slagtyrant">
    <state name="Looming"><on when="hp == 0" to="Cooling"/></state>
    <state name="Cooling" final="true"><on after="4s"><despawn/></on></state>
  </character>

  <character name="Bloom" extends="Hazard" initial="Open" label="Bloom">
    <attribute name="team" value="0"/>
    <attribute name="radius" value="0.8"/>
    <attribute name="look" value="'bloom'"/>
    <selector name="wounded" of="Hero" within="1.3" limit="1" where="it.hp > 0 and it.hp lt it.max_hp"/>

    <state name="Open">
      <on every="100ms" when="count(wounded) > 0">
        <send input="heal" to="first(wounded)" with="amount: bloom_heal"/>
        <despawn/>
      </on>
      <on after="bloom_period"><despawn/></on>
    </state>
  </character>

  <state name="Player" of="Hero" extends="Lasting" allow="unreachable-state" note="The game pushes it on a person's hero.">
    <var name="home_x" value="x"/>
    <var name="home_y" value="y"/>
    <modifier attribute="attack_damage" percent="25%"/>
    <modifier attribute="mana_regen" percent="100%"/>
    <modifier attribute="armour" add="40"/>
    <modifier attribute="resistance" add="40"/>

    <on input="hurry" when="input.slot == 1 and ready(slot1) or input.slot == 2 and ready(slot2) or
                            input.slot == 3 and ready(slot3) or input.slot == 4 and ready(slot4)">
      <remove state="Attacking"/>
    </on>

    <state name="Standing"><on when="hp == 0" to="Down"/></state>
    <state name="Down">
      <on after="respawn_time">
        <set var="x" value="home_x"/>
        <set var="y" value="home_y"/>
        <send input="revive"/>
        <push state="Invulnerable" for="2s"/>
      </on>
      <on when="hp > 0" to="Standing"/>
    </state>
  </state>
</tables>
