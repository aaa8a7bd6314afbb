<!-- The Dawnwarden, a healer: an aura, a heal that finds its own target, a shield, a cleanse and a resurrection. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="vigil_armour" value="15"/>
  <const name="mend_heal" value="80"/>
  <const name="mend_dose" value="15"/>
  <const name="aegis_shield" value="120"/>
  <const name="aegis_reflection" value="30%"/>
  <const name="absolve_ward" value="80"/>

  <character name="Dawnwarden" extends="Hero" initial="Vigil" label="Dawnwarden" icon="dawnwarden"
             tooltip="A healer. Allies near her have {vigil_armour} more armour.">
    <attribute name="max_hp" value="750"/>
    <attribute name="attack_damage" value="30"/>
    <attribute name="attack_range" value="6"/>
    <attribute name="missile" value="'ray'"/>

    <cooldown name="slot1" time="6s" label="Mend" icon="mend"
              tooltip="Heals an ally for {mend_heal}, then {mend_dose} a second. Without a target it picks the most wounded."/>
    <cooldown name="slot2" time="10s" label="Aegis" icon="aegis"
              tooltip="Shields an ally for {aegis_shield}, and returns {aegis_reflection%} of what gets through."/>
    <cooldown name="slot3" time="15s" label="Absolve" icon="absolve"
              tooltip="Lifts all debuffs from allies nearby, and wards them against {absolve_ward} magic damage."/>
    <cooldown name="slot4" time="60s" label="Second Dawn" icon="second_dawn" tooltip="Raises the fallen allies near you."/>

    <selector name="neediest" of="Unit" within="8" limit="1"
              where="it.team == team and it.hp > 0" order="it.hp / it.max_hp"/>
    <selector name="fallen" of="Hero" within="10" limit="5" where="it.team == team and it.hp == 0"/>
    <function name="patient" is="if(can_help(target, 8), target, first(neediest))"/>

    <on input="skill1" uses="slot1" cost="mana: 40" push="Mend"/>
    <on input="skill2" uses="slot2" cost="mana: 40" push="Aegis"/>
    <on input="skill3" uses="slot3" cost="mana: 60" push="Absolve"/>
    <on input="skill4" when="count(fallen) > 0" uses="slot4" cost="mana: 120" push="SecondDawn"/>

    <state name="Vigil" extends="Aura" label="Vigil" icon="vigil">
      <var name="grants" type="state" value="Guarded"/>
    </state>

    <state name="Mend" extends="Skill" label="Mend">
      <on after="200ms">
        <let name="ally" value="patient()"/>
        <send input="heal" to="ally" with="amount: mend_heal"/>
        <push state="Mending" on="ally"/>
      </on>
    </state>

    <state name="Aegis" extends="Skill" label="Aegis">
      <on after="200ms">
        <let name="ally" value="patient()"/>
        <push state="AegisShield" on="ally"/>
        <push state="AegisMirror" on="ally"/>
      </on>
    </state>

    <state name="SecondDawn" extends="Skill" duration="1s" label="Second Dawn">
      <var name="clip" value="'kneel'"/>
      <on after="1s">
        <each in="fallen">
          <send input="revive" to="it"/>
          <push state="Invulnerable" on="it"/>
        </each>
      </on>
    </state>
  </character>

  <state name="Guarded" of="Unit" tags="Buff" stacking="refresh" label="Guarded" icon="vigil">
    <modifier attribute="armour" add="vigil_armour"/>
  </state>

  <!-- Several wardens would all pick the same patient, so none of these piles up. -->
  <state name="Mending" of="Unit" extends="HealOverTime" stacking="refresh" label="Mending" icon="mend">
    <var name="dose" value="mend_dose"/>
  </state>
  <state name="AegisShield" of="Unit" extends="Shielded" duration="4s" stacking="replace" label="Aegis" icon="aegis">
    <var name="left" value="aegis_shield"/>
  </state>
  <state name="AegisMirror" of="Unit" extends="Reflecting" duration="4s" stacking="replace" label="Aegis" icon="aegis">
    <var name="share" value="aegis_reflection"/>
  </state>

  <state name="Absolve" of="Hero" extends="Skill" label="Absolve">
    <enter><set var="last_spell" value="Absolve"/></enter>
    <on after="200ms">
      <do action="show_burst" with="effect: 'absolve', radius: 5"/>
      <each in="allies(self, 5)">
        <remove state="Debuff" on="it"/>
        <push state="AbsolveWard" on="it"/>
      </each>
    </on>
  </state>
  <state name="AbsolveWard" of="Unit" extends="Ward" duration="4s" stacking="replace" label="Absolved" icon="absolve">
    <var name="left" value="absolve_ward"/>
  </state>
</tables>
