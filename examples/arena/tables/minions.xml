<!-- Minions march on the nearest foe. Like a bot, one senses with a selector and a query, and then only gives orders. -->
<tables version="1">
  <include file="std/all.xml"/>
  <include file="signals.xml"/>

  <query name="way_round" note="The heading to take, so as not to walk into a pillar. See sensing.c.">
    <param name="x"/>
    <param name="y"/>
    <param name="heading"/>
  </query>

  <character name="Minion" extends="Attacker" initial="Marching">
    <attribute name="speed" value="3.5"/>
    <attribute name="attack_speed" value="0.8"/>
    <on input="new_match"><despawn/></on>

    <state name="Marching">
      <on every="250ms" when="hp > 0">
        <let name="foe" value="first(foes(self, 50))"/>
        <if when="can_hit(foe, attack_range)">
          <if when="ready(weapon)"><send input="attack" with="target: foe"/></if>
        </if>
        <elif when="foe != none"><push state="Striding" with="heading: way_round(x, y, bearing(self, foe))"/></elif>
      </on>
      <on when="hp == 0" to="Fallen"/>
      <on after="60s" to="Fallen" note="So that the winning side's minions do not pile up."/>
    </state>
    <state name="Fallen" final="true"><on after="700ms"><despawn/></on></state>
  </character>

  <character name="Grunt" extends="Minion" label="Grunt">
    <attribute name="max_hp" value="130"/>
    <attribute name="max_plating" value="40"/>
    <attribute name="attack_damage" value="16"/>
    <attribute name="attack_range" value="1.5"/>
  </character>

  <character name="Slinger" extends="Minion" label="Slinger">
    <attribute name="max_hp" value="90"/>
    <attribute name="attack_damage" value="12"/>
    <attribute name="attack_range" value="6"/>
    <attribute name="missile" value="'stone'"/>
  </character>
</tables>
