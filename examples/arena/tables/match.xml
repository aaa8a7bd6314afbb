<!-- The course of a match. Blue is team 1 and red team 2. A side scores when a hero of the other falls, and by the last
     blow on the boss, who is everyone's foe and comes back stronger. -->
<tables version="1">
  <include file="../../../tables/slagtyrant/slagtyrant.xml"/>
  <include file="contenders.xml"/>
  <include file="minions.xml"/>

  <const name="winning_score" value="30"/>
  <const name="boss_points" value="5"/>
  <const name="boss_delay" value="35s"/>
  <const name="interval" value="6s" note="Between two matches."/>
  <const name="wave_period" value="16s"/>
  <const name="bloom_heal" value="250"/>
  <const name="bloom_period" value="15s"/>
  <const name="lanes" values="-8 0 8"/>

  <character name="Referee" initial="Lull Blooms Waves Scoring" label="Referee">
    <attribute name="blue_score"/>
    <attribute name="red_score"/>
    <attribute name="winner" note="The side, during the interval."/>
    <attribute name="round" value="1"/>
    <attribute name="boss" type="entity"/>
    <attribute name="boss_due" type="time" note="When the next boss comes, for the game to count down to."/>
    <selector name="everyone" of="Unit"/>

    <state name="Scoring">
      <on input="score" when="input.side == 1"><add var="blue_score" value="input.points"/></on>
      <on input="score" when="input.side == 2"><add var="red_score" value="input.points"/></on>
      <on when="max(blue_score, red_score) ge winning_score" to="Interval"/>
    </state>
    <state name="Interval">
      <enter>
        <set var="winner" value="if(blue_score > red_score, 1, 2)"/>
        <do action="log_result" with="blue: blue_score, red: red_score"/>
        <each in="everyone"><push state="Resting" on="it"/></each>
      </enter>
      <on after="interval" to="Scoring">
        <set var="blue_score" value="0"/>
        <set var="red_score" value="0"/>
        <set var="winner" value="0"/>
        <set var="round" value="1"/>
        <do action="clear_tallies"/>
        <send input="new_match"/>
        <each in="everyone"><send input="new_match" to="it"/></each>
      </on>
    </state>

    <state name="Waves">
      <on input="new_match" to="Waves" pass="true"/>
      <on every="wave_period" from="1s" when="winner == 0">
        <each in="lanes">
          <spawn character="Grunt" with="team: 1, x: -18, y: it"/>
          <spawn character="Grunt" with="team: 2, x: 18, y: it"/>
          <if when="it != 0">
            <spawn character="Slinger" with="team: 1, x: -21, y: it"/>
            <spawn character="Slinger" with="team: 2, x: 21, y: it"/>
          </if>
        </each>
      </on>
    </state>

    <state name="Blooms">
      <on every="bloom_period" from="5s">
        <spawn character="Bloom" with="x: 0, y: -9"/>
        <spawn character="Bloom" with="x: 0, y: 9"/>
      </on>
    </state>

    <state name="Lull">
      <enter><set var="boss_due" value="now + boss_delay"/></enter>
      <on input="new_match" to="Lull"/>
      <on after="boss_delay" when="winner == 0" to="Siege">
        <spawn character="Tyrant" with="max_hp: 1500 + 1000 * round, fury: 0.5 + round / 4" into="boss"/>
        <do action="announce" with="words: 'The Slagtyrant rises', side: 3"/>
      </on>
    </state>
    <state name="Siege">
      <on input="new_match" to="Lull"/>
      <on every="500ms" when="boss.hp == 0" to="Lull"><add var="round" value="1"/></on>
    </state>
  </character>

  <state name="Resting" of="Unit" extends="Lasting" duration="interval" priority="200" blocks="Order" cancels="Busy">
    <on input="damage kill"/>
  </state>

  <character name="Tyrant" extends="Slagtyrant" initial="Looming" label="Slagtyrant">
    <attribute name="team" value="3"/>
    <selector name="victors" of="Hero" where="it.team == killer.team"/>
    <on input="new_match"><despawn/></on>

    <state name="Looming">
      <on when="hp == 0" to="Cooling">
        <send input="score" to="owner" with="side: killer.team, points: boss_points"/>
        <do action="announce" with="words: 'The Slagtyrant has fallen', side: killer.team"/>
        <each in="victors"><push state="Slagheart" on="it"/></each>
      </on>
      <state name="Poised"><on when="has(Slam)" to="Winding"/></state>
      <state name="Winding" note="Shows where the slam will land.">
        <enter><do action="show_effect" with="effect: 'slam', radius: 4"/></enter>
        <on when="not has(Slam)" to="Poised"/>
      </state>
    </state>
    <state name="Cooling" final="true"><on after="4s"><despawn/></on></state>
  </character>

  <state name="Slagheart" of="Hero" tags="Buff" duration="15s" stacking="refresh" label="Slagheart" icon="enraged">
    <modifier attribute="attack_damage" percent="30%"/>
    <enter><do action="show_effect" with="effect: 'enraged'"/></enter>
  </state>

  <character name="Bloom" extends="Hazard" initial="Open" label="Bloom">
    <attribute name="team" value="0"/>
    <attribute name="radius" value="0.8"/>
    <attribute name="look" value="'bloom'"/>
    <selector name="wounded" of="Hero" within="1.3" limit="1" where="it.hp > 0 and it.hp lt it.max_hp"/>

    <state name="Open">
      <on every="100ms" when="count(wounded) > 0">
        <send input="heal" to="first(wounded)" with="amount: bloom_heal"/>
        <do action="show_burst" with="effect: look, radius: 2"/>
        <despawn/>
      </on>
      <on after="bloom_period"><despawn/></on>
    </state>
  </character>
</tables>
