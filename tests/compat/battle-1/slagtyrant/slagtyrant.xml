<!-- The Slagtyrant, a boss who needs no player. Each phase is a state, whose script is its rotation of moves.
     Leaving a phase abandons its script, and with it the move that was under way. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="tyrant_sight" value="15"/>
  <const name="crust_armour" value="100"/>
  <const name="slam_damage" value="120"/>
  <const name="stampede_damage" value="80"/>
  <const name="eruption_damage" value="100"/>
  <const name="molt_time" value="2s"/>
  <const name="tyrant_patience" value="90s"/>

  <character name="Slagtyrant" extends="Attacker" initial="Encounter" label="Slagtyrant" icon="slagtyrant"
             tooltip="A boss in three phases.">
    <attribute name="team" value="2"/>
    <attribute name="max_hp" value="5000"/>
    <attribute name="tenacity" value="50%"/>
    <attribute name="fury" value="1" note="Multiplies the damage of his moves."/>

    <function name="can_act" is="not has(Control) and can_hit(target, tyrant_sight)"/>

    <state name="Encounter">
      <on when="hp == 0" to="Defeated"/>

      <state name="Dormant">
        <modifier attribute="armour" add="crust_armour" note="Or the blow that wakes him would be a free one."/>
        <on every="500ms" when="count(foes(self, 10)) > 0" to="Fighting"/>
        <on taken="damage" to="Fighting"/>
      </state>

      <state name="Fighting">
        <enter><set var="target" value="first(foes(self, tyrant_sight))"/></enter>
        <on every="500ms" when="not has(Busy)"><set var="target" value="first(foes(self, tyrant_sight))"/></on>
        <on after="tyrant_patience" when="not has(Enraged)" to="Enraged"/>

        <state name="Armoured" label="Phase 1">
          <modifier attribute="armour" add="crust_armour"/>
          <run>
            <repeat>
              <wait for="1s"/>
              <select>
                <sequence><require when="can_act() and can_hit(target, 4)"/><call state="Slam"/></sequence>
                <sequence><require when="can_act()"/><call state="Stampede"/></sequence>
                <wait for="500ms"/>
              </select>
            </repeat>
          </run>
          <on when="hp > 0 and hp le max_hp * 60%" to="Molting"/>
        </state>

        <state name="Molting" immune="Debuff" cancels="Debuff" label="Molting">
          <enter>
            <do action="play_clip" with="clip: 'molt'"/>
            <push state="Invulnerable" for="molt_time"/>
            <spawn character="SlagPool" with="team: team, x: x + 4, y: y"/>
            <spawn character="SlagPool" with="team: team, x: x - 4, y: y"/>
          </enter>
          <on after="molt_time" to="Molten"/>
        </state>

        <state name="Molten" label="Phase 2">
          <run>
            <repeat>
              <select>
                <sequence><require when="can_act()"/><call state="Eruption"/><call state="Slam"/></sequence>
                <wait for="500ms"/>
              </select>
              <wait for="1s"/>
            </repeat>
          </run>
          <on when="hp > 0 and hp le max_hp * 25%" to="Enraged"/>
        </state>

        <state name="Enraged" immune="Control" cancels="Control" label="Phase 3">
          <modifier attribute="fury" percent="50%"/>
          <enter><do action="show_effect" with="effect: 'enraged'"/></enter>
          <run>
            <repeat>
              <wait for="500ms"/>
              <select>
                <sequence>
                  <require when="can_act()"/>
                  <parallel><call state="Eruption"/><call state="Stampede"/></parallel>
                  <call state="Slam"/>
                </sequence>
                <wait for="500ms"/>
              </select>
            </repeat>
          </run>
        </state>
      </state>

      <state name="Defeated" final="true">
        <enter><do action="play_sound" with="sound: 'victory'"/></enter>
      </state>
    </state>

    <state name="Slam" extends="Skill" duration="1s" label="Slam">
      <var name="clip" value="'slam'"/>
      <on after="750ms">
        <do action="show_burst" with="effect: 'slam', radius: 4"/>
        <each in="foes(self, 4)">
          <send input="damage" to="it" with="amount: slam_damage * fury"/>
          <push state="KnockedBack" on="it" with="heading: bearing(self, it)"/>
        </each>
      </on>
    </state>

    <state name="Stampede" extends="Dash" duration="500ms" label="Stampede">
      <var name="clip" value="'stampede'"/>
      <var name="heading" value="bearing(self, target)"/>
      <var name="pace" value="18"/>
      <on every="1t" when="count(foes(self, 1.5)) > 0" pop="true">
        <each in="foes(self, 1.5)">
          <send input="damage" to="it" with="amount: stampede_damage * fury"/>
          <push state="Stunned" on="it" for="500ms"/>
        </each>
      </on>
    </state>

    <state name="Eruption" extends="Skill" duration="500ms" label="Eruption">
      <var name="clip" value="'roar'"/>
      <on after="500ms">
        <each in="foes(self, tyrant_sight)">
          <spawn character="Zone" with="team: team, x: it.x, y: it.y, radius: 2, look: 'eruption',
                                        power: eruption_damage * fury, school: School.magic"/>
        </each>
      </on>
    </state>
  </character>

  <character name="SlagPool" extends="Zone">
    <attribute name="radius" value="2"/>
    <attribute name="pulses" value="10"/>
    <attribute name="look" value="'slag_pool'"/>
    <on taken="impact"><push state="Burning" on="input.victim" as="owner"/></on>
  </character>
</tables>
