<!-- The Ironheron, from a fighting game. "attack" is the light button and skill1 the heavy one.

       light, light, light      Jab, Cross, Roundhouse
       light, light, heavy      Jab, Cross, Sweep
       down, forward, light     Gale Palm, a projectile
       forward, down, forward, light     Rising Heron, which cannot be hit as it starts

     A Jab or a Cross that lands can be cancelled into either special. Times are in ticks, as frame data is. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="hit_freeze" value="6t"/>
  <const name="longest_reel" value="94t"/>
  <const name="palm_least" value="50"/>
  <const name="palm_most" value="200"/>
  <const name="palm_full_charge" value="60t"/>
  <const name="flurry_hits" value="5"/>
  <const name="flurry_damage" value="45"/>

  <input name="down" note="The stick, sent when it enters this direction."/>
  <input name="forward"/>
  <input name="release" tags="Order.Skill" note="The second skill's button comes up."/>
  <input name="gale_motion" tags="Order.Skill" pattern="down forward attack" gap="10t" buffer="6t" priority="2"/>
  <input name="rising_motion" tags="Order.Skill" pattern="forward down forward attack" gap="10t" buffer="6t" priority="3"
         note="It ends as the gale's motion does, so it needs the higher priority."/>

  <!-- Both fighters stop for a moment on a hit. A button pressed meanwhile is kept until they move again. -->
  <state name="HitFreeze" of="Unit" duration="hit_freeze" priority="90" stacking="longest"
         blocks="Order" suspends="Busy Control" holds-request="true" label="Hit freeze"/>
  <state name="Reeling" of="Unit" extends="Control" blocks="Order" cancels="Busy" stacking="longest" label="Reeling">
    <enter><push state="Pressured"/></enter>
  </state>
  <!-- Jabs link into one another without end, so a foe that has had no turn for long breaks free. -->
  <state name="Pressured" of="Unit" stacking="keep">
    <on every="1t" when="not has(Reeling)" pop="true"/>
    <on after="longest_reel" pop="true" push="Steadied"><remove state="Reeling"/></on>
  </state>
  <state name="Steadied" of="Unit" tags="Buff" duration="30t" immune="Reeling" label="Steadied"/>

  <character name="Ironheron" extends="Hero" label="Ironheron" icon="ironheron"
             tooltip="A martial artist who strings blows together.">
    <attribute name="max_hp" value="850"/>
    <attribute name="meter" min="0" max="100" label="Meter"/>

    <cooldown name="slot1" time="1s" label="Sweep" icon="sweep" tooltip="A slow, low kick that knocks down."/>
    <cooldown name="slot2" time="5s" label="Mountain Palm" icon="mountain_palm"
              tooltip="Hold to charge for up to {palm_full_charge}. Deals from {palm_least} to {palm_most} damage."/>
    <cooldown name="slot3" time="3s" label="Guard" icon="guard" tooltip="Blocks most of the damage from in front."/>
    <cooldown name="slot4" time="1s" label="Feather Flurry" icon="flurry"
              tooltip="Spends a full meter on {flurry_hits} blows of {flurry_damage} damage."/>

    <on input="attack" push="Jab"/>
    <on input="skill1" uses="slot1" push="Sweep"/>
    <on input="skill2" uses="slot2" push="ChargePalm"/>
    <on input="skill3" uses="slot3" push="Guard"/>
    <on input="skill4" uses="slot4" cost="meter: 100" push="FeatherFlurry"/>
    <on input="gale_motion" push="GalePalm"/>
    <on input="rising_motion" push="RisingHeron"/>

    <on taken="dealt" when="input.cause == Cause.attack"><add var="meter" value="10"/></on>

    <!-- What all blows share. An heir is little more than its frame data. -->
    <state name="Blow" tags="Busy" blocks="Order">
      <var name="clip" type="text"/>
      <var name="startup" type="time"/>
      <var name="power"/>
      <var name="reel" value="18t"/>
      <var name="knockback" value="0" note="Its pace."/>
      <var name="landed" value="false"/>
      <enter><do action="play_clip" with="clip: clip"/></enter>
      <on after="startup">
        <each in="foes_in_cone(facing, attack_range, 120)">
          <set var="landed" value="true"/>
          <send input="damage" to="it" with="amount: power, cause: Cause.attack"/>
          <push state="Reeling" on="it" for="reel"/>
          <if when="knockback > 0"><push state="KnockedBack" on="it" with="heading: facing, pace: knockback"/></if>
          <push state="HitFreeze" on="it"/>
        </each>
        <if when="landed"><push state="HitFreeze"/></if>
      </on>
    </state>
    <state name="LightBlow" extends="Blow">
      <on input="gale_motion" when="landed" to="GalePalm"/>
      <on input="rising_motion" when="landed" to="RisingHeron"/>
    </state>

    <state name="Jab" extends="LightBlow" duration="16t" label="Jab">
      <var name="clip" value="'jab'"/>
      <var name="startup" value="4t"/>
      <var name="power" value="20"/>
      <on input="attack" from="6t" until="14t" to="Cross"/>
    </state>
    <state name="Cross" extends="LightBlow" duration="20t" label="Cross">
      <var name="clip" value="'cross'"/>
      <var name="startup" value="6t"/>
      <var name="power" value="30"/>
      <on input="attack" from="8t" until="16t" to="Roundhouse"/>
      <on input="skill1" from="8t" until="16t" to="Sweep"/>
    </state>
    <state name="Roundhouse" extends="Blow" duration="30t" label="Roundhouse">
      <var name="clip" value="'roundhouse'"/>
      <var name="startup" value="10t"/>
      <var name="power" value="60"/>
      <var name="knockback" value="15"/>
    </state>
    <state name="Sweep" extends="Blow" duration="36t" label="Sweep">
      <var name="clip" value="'sweep'"/>
      <var name="startup" value="12t"/>
      <var name="power" value="40"/>
      <var name="reel" value="45t"/>
    </state>

    <state name="GalePalm" extends="Skill" duration="30t" label="Gale Palm">
      <var name="clip" value="'gale_palm'"/>
      <on after="10t">
        <spawn character="Projectile" at="self" with="team: team, facing: facing, look: 'gale', power: 55, speed: 15"/>
      </on>
    </state>
    <state name="RisingHeron" extends="Blow" duration="45t" priority="80" label="Rising Heron">
      <var name="clip" value="'rising_heron'"/>
      <var name="startup" value="5t"/>
      <var name="power" value="90"/>
      <var name="reel" value="30t"/>
      <on input="damage" until="8t"><set var="input.amount" value="0"/></on>
      <on incoming="Control" when="elapsed lt 8t"/>
    </state>

    <state name="ChargePalm" tags="Busy" blocks="Order" label="Charging">
      <enter><do action="play_clip" with="clip: 'charge'"/></enter>
      <on input="release" to="MountainPalm"
          with="power: palm_least + (palm_most - palm_least) * elapsed / palm_full_charge"/>
      <on after="palm_full_charge" to="MountainPalm" with="power: palm_most"/>
    </state>
    <state name="MountainPalm" extends="Blow" duration="24t" label="Mountain Palm">
      <var name="clip" value="'mountain_palm'"/>
      <var name="startup" value="4t"/>
      <var name="knockback" value="20"/>
    </state>

    <state name="Guard" tags="Busy" blocks="Order" duration="30t" priority="80" label="Guard">
      <enter><do action="play_clip" with="clip: 'guard'"/></enter>
      <on input="damage" when="exists(sender) and in_cone(self, sender, facing, 180)" pass="true">
        <set var="input.amount" value="input.amount * 20%"/>
      </on>
      <on incoming="Reeling" when="exists(sender) and in_cone(self, sender, facing, 180)"/>
    </state>

    <state name="FeatherFlurry" tags="Busy" blocks="Order" label="Feather Flurry">
      <enter><do action="play_clip" with="clip: 'flurry'"/></enter>
      <run>
        <repeat times="flurry_hits">
          <wait for="6t"/>
          <each in="foes_in_cone(facing, 3, 120)">
            <send input="damage" to="it" with="amount: flurry_damage"/>
            <push state="Reeling" on="it" for="12t"/>
          </each>
        </repeat>
      </run>
    </state>
  </character>
</tables>
