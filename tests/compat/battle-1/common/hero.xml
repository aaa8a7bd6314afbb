<!-- A unit that a player drives: mana, and a cooldown for each of the inputs skill1 to skill4.
     An heir restates each slot with its time, and with the label, icon and tooltip of its button. -->
<tables version="1">
  <include file="attack.xml"/>

  <character name="Hero" extends="Attacker">
    <attribute name="max_hp" value="800"/>
    <attribute name="max_mana" value="300" min="0"/>
    <attribute name="mana" value="max_mana" min="0" max="max_mana" label="Mana"/>
    <attribute name="mana_regen" value="10" label="Mana a second"/>
    <attribute name="last_spell" type="state" note="Set by spells that any hero could cast, for whoever copies them."/>

    <cooldown name="slot1" time="5s"/>
    <cooldown name="slot2" time="10s"/>
    <cooldown name="slot3" time="10s"/>
    <cooldown name="slot4" time="30s"/>

    <on every="1s" when="hp > 0"><add var="mana" value="mana_regen"/></on>
    <on taken="revive"><set var="mana" value="max_mana"/></on>
  </character>
</tables>
