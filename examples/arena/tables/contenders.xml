<!-- What makes a hero of the roster one of a match: a camp to heal in and come back to, and a player's advantages. -->
<tables version="1" allow="unreachable-state">
  <include file="../../../tables/bots/bots.xml"/>
  <include file="signals.xml"/>

  <const name="camp_edge" value="19" note="Blue's camp lies beyond -19, and red's beyond 19."/>
  <const name="camp_heal" value="60"/>
  <const name="respawn_time" value="3s" note="A bot comes back by itself after bot_revive_time, if that is sooner."/>

  <state name="Contender" of="Hero" extends="Lasting" note="The game pushes it on every hero, with the referee as source.">
    <var name="camp_x" value="x"/>
    <var name="camp_y" value="y"/>

    <on input="autopilot" when="input.engaged" push="Bot" with="home_x: camp_x / 5, home_y: camp_y"/>
    <on input="autopilot"><remove state="Bot Striding"/></on>

    <on taken="revive" when="sender == self" note="A friend's spell raises it where it lies.">
      <set var="x" value="camp_x"/>
      <set var="y" value="camp_y"/>
      <push state="Invulnerable" for="2s"/>
    </on>
    <on input="new_match">
      <remove state="Buff Debuff Busy"/>
      <set var="x" value="camp_x"/>
      <set var="y" value="camp_y"/>
      <set var="mana" value="max_mana"/>
      <recharge cooldown="slot4"/>
      <if when="hp > 0"><set var="hp" value="max_hp"/></if>
      <else><send input="revive"/></else>
    </on>

    <state name="Standing">
      <on when="hp == 0" to="Down"><send input="score" to="source" with="side: 3 - team, points: 1"/></on>
      <state name="Camping">
        <on every="500ms">
          <send input="heal" with="amount: camp_heal"/>
          <add var="mana" value="max_mana / 10"/>
        </on>
        <on when="x * camp_x lt camp_edge * abs(camp_x)" to="Afield"/>
      </state>
      <state name="Afield"><on when="x * camp_x ge camp_edge * abs(camp_x)" to="Camping"/></state>
    </state>
    <state name="Down">
      <enter><push state="Respawning"/></enter>
      <on when="hp > 0" to="Standing"><remove state="Respawning"/></on>
    </state>
  </state>

  <state name="Respawning" of="Hero" extends="Lasting" duration="respawn_time" label="Respawning">
    <exit><if when="reason == Reason.expired"><send input="revive"/></if></exit>
  </state>

  <state name="Player" of="Hero" extends="Lasting" note="The game pushes it on a person's hero.">
    <modifier attribute="attack_damage" percent="25%"/>
    <modifier attribute="mana_regen" percent="100%"/>
    <modifier attribute="armour" add="40"/>
    <modifier attribute="resistance" add="40"/>

    <on taken="dealt"><do action="show_hit" with="victim: sender"/></on>
    <on taken="dealt" when="input.fatal"><add var="mana" value="15"/></on>
    <on taken="dealt" when="input.fatal and sender.is(Hero)" push="Spree">
      <if when="stacks(Spree) == 2"><do action="announce" with="words: 'Killing spree', side: team"/></if>
    </on>
  </state>

  <state name="Spree" of="Hero" tags="Buff" stacking="refresh" max-stacks="5" label="Spree" icon="spree"
         tooltip="Grows with each hero that you slay, until you fall.">
    <modifier attribute="attack_damage" percent="10%"/>
    <modifier attribute="attack_speed" percent="10%"/>
    <modifier attribute="speed" percent="4%"/>
  </state>
</tables>
