<!-- A player made of tables. Push Bot on any hero: it finds a foe, walks up, attacks and uses skills at random, all
     through the orders that a person would give. When it dies it comes back where it started. -->
<tables version="1">
  <include file="../common/all.xml"/>

  <const name="bot_think_ticks" value="15" note="Four thoughts a second."/>
  <const name="bot_sight" value="20"/>
  <const name="bot_revive_time" value="3s"/>

  <state name="Bot" of="Hero" extends="Lasting" stacking="keep" allow="unreachable-state" label="Bot">
    <var name="home_x" value="x"/>
    <var name="home_y" value="y"/>
    <var name="foe" type="entity"/>

    <state name="Playing">
      <on when="hp == 0" to="Waiting"/>

      <!-- Each starts on a tick of its own, so that a crowd does not think all at once. -->
      <on every="bot_think_ticks * 1t" from="(1 + random(bot_think_ticks)) * 1t" when="not has(Busy)">
        <if when="not can_hit(foe, attack_range)"><set var="foe" value="first(foes(self, bot_sight))"/></if>

        <if when="foe == none">
          <push state="Striding" for="bot_think_ticks * 1t" with="heading: atan2(home_y - y, home_x - x) + random(180) - 90"/>
        </if>
        <elif when="distance(self, foe) > attack_range">
          <push state="Striding" for="bot_think_ticks * 1t" with="heading: bearing(self, foe)"/>
        </elif>
        <else>
          <let name="pick" value="random(6)"/>
          <if when="pick == 0 and ready(slot1)"><send input="skill1" with="target: foe"/></if>
          <elif when="pick == 1 and ready(slot2)"><send input="skill2" with="target: foe"/></elif>
          <elif when="pick == 2 and ready(slot3)"><send input="skill3" with="target: foe"/></elif>
          <elif when="pick == 3 and ready(slot4)"><send input="skill4" with="target: foe"/></elif>
          <elif when="ready(weapon)"><send input="attack" with="target: foe"/></elif>
        </else>
      </on>
    </state>

    <state name="Waiting">
      <on after="bot_revive_time">
        <set var="x" value="home_x"/>
        <set var="y" value="home_y"/>
        <send input="revive"/>
      </on>
      <on when="hp > 0" to="Playing"/>
    </state>
  </state>
</tables>
