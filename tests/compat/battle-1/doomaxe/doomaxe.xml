<!-- The Doomaxe kills outright a foe that is at once stunned, slowed and under half health.
     No state stands for that combination: one guard asks the three questions, whoever caused each. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="hamstring_damage" value="60"/>
  <const name="hamstring_slow" value="40%"/>
  <const name="pommel_damage" value="40"/>
  <const name="pommel_stun" value="1.25s"/>
  <const name="red_thirst_lifesteal" value="50%"/>
  <const name="last_word_damage" value="150"/>

  <character name="Doomaxe" extends="Hero" label="Doomaxe" icon="doomaxe"
             tooltip="An executioner who finishes the stunned, the slowed and the wounded.">
    <attribute name="max_hp" value="900"/>
    <attribute name="armour" value="25"/>
    <attribute name="attack_damage" value="60"/>

    <cooldown name="slot1" time="5s" label="Hamstring" icon="hamstring"
              tooltip="A wide sweep that deals {hamstring_damage} damage and slows by {hamstring_slow%}."/>
    <cooldown name="slot2" time="9s" label="Pommel" icon="pommel"
              tooltip="Deals {pommel_damage} damage and stuns for {pommel_stun}."/>
    <cooldown name="slot3" time="14s" label="Red Thirst" icon="red_thirst"
              tooltip="For a while, attacks heal you for {red_thirst_lifesteal%} of their damage, and stuns are halved."/>
    <cooldown name="slot4" time="25s" label="Last Word" icon="last_word"
              tooltip="Kills a foe that is stunned, slowed and under half health, and is then ready again. Otherwise deals {last_word_damage} damage."/>

    <function name="doomed" is="foe.has(Stunned) and foe.has(Slowed) and foe.hp lt foe.max_hp * 50%">
      <param name="foe" type="entity"/>
    </function>

    <on input="skill1" uses="slot1" cost="mana: 30" push="Hamstring"/>
    <on input="skill2" when="can_hit(input.target, 2.5)" uses="slot2" cost="mana: 40" push="Pommel"/>
    <on input="skill3" uses="slot3" cost="mana: 40" push="RedThirst"/>
    <on input="skill4" when="can_hit(input.target, 3)" uses="slot4" cost="mana: 80" push="LastWord"/>

    <state name="RedThirst" tags="Buff" duration="5s" label="Red Thirst" icon="red_thirst">
      <modifier attribute="lifesteal" add="red_thirst_lifesteal"/>
      <modifier attribute="tenacity" add="50%"/>
      <enter><do action="show_effect" with="effect: 'red_thirst'"/></enter>
    </state>

    <state name="LastWord" extends="Skill" duration="600ms" label="Last Word">
      <var name="clip" value="'behead'"/>
      <on after="400ms" when="can_hit(target, 4)">
        <if when="doomed(target)">
          <do action="play_sound" with="sound: 'execution'"/>
          <send input="kill" to="target"/>
          <recharge cooldown="slot4"/>
        </if>
        <else><send input="damage" to="target" with="amount: last_word_damage"/></else>
      </on>
    </state>
  </character>

  <state name="Hamstring" of="Hero" extends="Skill" label="Hamstring">
    <var name="clip" value="'sweep'"/>
    <enter><set var="last_spell" value="Hamstring"/></enter>
    <on after="200ms">
      <do action="show_burst" with="effect: 'sweep', radius: 3, spread: 180"/>
      <each in="foes_in_cone(facing, 3, 180)">
        <send input="damage" to="it" with="amount: hamstring_damage"/>
        <push state="Hamstrung" on="it"/>
      </each>
    </on>
  </state>
  <state name="Hamstrung" of="Unit" extends="Slowed" duration="3s" stacking="longest"
         label="Hamstrung" icon="hamstring" tooltip="Moves {hamstring_slow%} slower.">
    <var name="strength" value="hamstring_slow"/>
  </state>

  <state name="Pommel" of="Hero" extends="Skill" label="Pommel">
    <var name="clip" value="'pommel'"/>
    <enter><set var="last_spell" value="Pommel"/></enter>
    <on after="200ms" when="can_hit(target, 3.5)">
      <do action="play_sound" with="sound: 'thud'"/>
      <send input="damage" to="target" with="amount: pommel_damage"/>
      <push state="Stunned" on="target" for="pommel_stun"/>
    </on>
  </state>
</tables>
