<!-- The Boltwright, from a hero shooter: a gun with a magazine, health in three parts, and an ultimate that charges.
     Damage takes her barrier, which comes back by itself; then plating, which she can weld; then health. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="magazine" value="6"/>
  <const name="reload_time" value="1.5s"/>
  <const name="barrier_size" value="150"/>
  <const name="barrier_delay" value="3s"/>
  <const name="charge_damage" value="80"/>
  <const name="weld_plating" value="100"/>
  <const name="overdrive_time" value="5s"/>

  <input name="reload" tags="Order" label="Reload"/>

  <character name="Boltwright" extends="Hero" initial="BarrierCell" label="Boltwright" icon="boltwright"
             tooltip="A gunner with {magazine} rivets to a magazine.">
    <attribute name="max_hp" value="400"/>
    <attribute name="max_plating" value="150"/>
    <attribute name="barrier" value="barrier_size" min="0" max="barrier_size" label="Barrier"/>
    <attribute name="ammo" value="magazine" min="0" max="magazine" label="Rivets"/>
    <attribute name="ultimate" min="0" max="100" label="Ultimate charge"/>
    <attribute name="attack_damage" value="30"/>
    <attribute name="attack_range" value="12"/>
    <attribute name="attack_speed" value="2" max="4"/>

    <cooldown name="slot1" time="8s" label="Blast Charge" icon="blast_charge"
              tooltip="Lob a charge that deals {charge_damage} damage and throws foes from it."/>
    <cooldown name="slot2" time="6s" label="Combat Roll" icon="combat_roll" tooltip="Roll, and reload as you do."/>
    <cooldown name="slot3" time="12s" label="Weld" icon="weld" tooltip="Restores {weld_plating} plating over a second."/>
    <cooldown name="slot4" time="1s" label="Overdrive" icon="overdrive"
              tooltip="For {overdrive_time}, fire twice as fast and use no rivets. Charges with time and with damage dealt."/>

    <on input="attack" when="has(Overdrive)" uses="weapon" push="Firing"/>
    <on input="attack" uses="weapon" cost="ammo: 1" push="Firing"/>
    <on input="attack" when="ammo == 0" push="Reloading" note="An empty click, so she never falls back on the basic attack."/>
    <on input="reload" when="ammo lt magazine" push="Reloading"/>
    <on input="skill1" uses="slot1" push="LobBlastCharge"/>
    <on input="skill2" uses="slot2" push="CombatRoll"/>
    <on input="skill3" when="plating lt max_plating" uses="slot3" push="Weld"/>
    <on input="skill4" uses="slot4" cost="ultimate: 100" push="Overdrive"/>

    <on every="1s" when="hp > 0 and not has(Overdrive)"><add var="ultimate" value="1"/></on>
    <on taken="dealt" when="not has(Overdrive)"><add var="ultimate" value="input.amount / 10"/></on>
    <on taken="revive">
      <set var="ammo" value="magazine"/>
      <set var="barrier" value="barrier_size"/>
    </on>

    <!-- A base frame above Alive, so it comes after the shields that others give her and before plating. -->
    <state name="BarrierCell">
      <modifier attribute="shield" add="barrier"/>
      <on input="damage" to="Disrupted" pass="true">
        <let name="soaked" value="min(barrier, input.amount)"/>
        <add var="barrier" value="-soaked"/>
        <add var="input.amount" value="-soaked"/>
      </on>
      <state name="Full"/>
      <state name="Disrupted"><on after="barrier_delay" to="Recharging"/></state>
      <state name="Recharging">
        <on every="250ms" when="hp > 0"><add var="barrier" value="15"/></on>
        <on when="barrier == barrier_size" to="Full"/>
      </state>
    </state>

    <!-- The shot lands at once, on the first foe along her aim. She can walk while she fires. -->
    <state name="Firing" duration="100ms" label="Rivet Gun">
      <enter>
        <let name="victim" value="first(foes_in_line(facing, attack_range, 1))"/>
        <do action="play_sound" with="sound: 'rivet'"/>
        <send input="damage" to="victim" with="amount: attack_damage, cause: Cause.attack"/>
      </enter>
    </state>

    <!-- The rivets go in at the very end, so a stun wastes the reload. -->
    <state name="Reloading" tags="Busy" blocks="Order.Attack reload" duration="reload_time" label="Reloading">
      <enter><do action="play_clip" with="clip: 'reload'"/></enter>
      <on after="reload_time"><set var="ammo" value="magazine"/></on>
    </state>

    <state name="CombatRoll" extends="Dash" cancels="Reloading" label="Combat Roll">
      <var name="clip" value="'roll'"/>
      <var name="pace" value="15"/>
      <enter><set var="ammo" value="magazine"/></enter>
    </state>

    <state name="Weld" extends="Skill" duration="1s" label="Weld">
      <var name="clip" value="'weld'"/>
      <on every="250ms"><add var="plating" value="weld_plating / 4"/></on>
    </state>

    <state name="Overdrive" tags="Buff" cancels="Reloading" immune="Reloading" duration="overdrive_time"
           label="Overdrive" icon="overdrive">
      <modifier attribute="attack_speed" percent="100%"/>
      <enter><do action="show_effect" with="effect: 'overdrive'"/></enter>
    </state>
  </character>

  <state name="LobBlastCharge" of="Hero" extends="Skill" label="Blast Charge">
    <var name="clip" value="'throw'"/>
    <enter><set var="last_spell" value="LobBlastCharge"/></enter>
    <on after="200ms"><spawn character="BlastCharge" with="team: team, x: reach_x(12), y: reach_y(12)"/></on>
  </state>
  <character name="BlastCharge" extends="Zone">
    <attribute name="power" value="charge_damage"/>
    <attribute name="period" value="500ms"/>
    <attribute name="look" value="'blast_charge'"/>
    <on taken="impact">
      <push state="KnockedBack" on="input.victim" with="heading: bearing(self, input.victim)" as="owner"/>
    </on>
  </character>
</tables>
