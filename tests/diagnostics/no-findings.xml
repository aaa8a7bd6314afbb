<tables version="1">
  <!-- Each of these is close to a finding, and right. -->
  <input name="marked"><param name="reflected" value="false"/></input>
  <input name="halved"><param name="amount" value="8"/></input>
  <input name="delayed"/> <input name="cooled"/> <input name="counted"/> <input name="capped"/> <input name="lucky"/>
  <input name="upward"/> <input name="once"/> <input name="meant"/> <input name="ping"/> <input name="pong"/>
  <input name="go"/> <input name="awaited"/> <input name="down"/> <input name="inherited"/> <input name="promised"/>
  <input name="motion" pattern="down down"/>

  <character name="Mirror" initial="Idle">
    <attribute name="count"/> <cooldown name="rest" time="1s"/>
    <state name="Idle">
      <on input="marked" when="not input.reflected"><send input="marked" to="sender" with="reflected: true"/></on>
      <on input="halved" when="input.amount > 1"><send input="halved" to="sender" with="amount: input.amount / 2"/></on>
      <on input="delayed"><send input="delayed" to="sender" delay="1t"/></on>
      <on input="cooled" uses="rest"><send input="cooled" to="sender"/></on>
      <on input="counted" when="count lt 3"><add var="count" value="1"/><send input="counted" to="sender"/></on>
      <on input="capped" when="count ge 3"/>
      <on input="capped"><add var="count" value="1"/><send input="capped" to="sender"/></on>
      <on input="lucky" when="chance(50%)"><send input="lucky" to="sender"/></on>
      <on input="upward"><send input="upward" to="owner"/></on>
      <on input="once" when="sender != self"><send input="once"/></on>
      <on input="meant" allow="endless-bounce"><send input="meant" to="sender"/></on>
      <on input="ping"><send input="pong"/></on>
      <on input="pong"/>
    </state>
  </character>
  <character name="Stranger">
    <on input="pong"><send input="ping"/></on>
    <on input="ping"/>
  </character>

  <character name="Caster" initial="Ready">
    <state name="Ready">
      <on input="go" to="Retired">
        <push state="Lent" for="1s"/><push state="Removed"/><push state="Cancelled"/><push state="Scripted"/>
        <push state="Kept"/><push state="Bounded"/><push state="Refused"/><push state="Later"/><push state="Swing"/>
        <remove state="Removed"/>
        <send input="awaited"/><send input="down"/><send input="inherited"/>
      </on>
    </state>
    <state name="Retired" final="true"><state name="Inside"/></state>
    <state name="Lent" cancels="Cancelled"><on input="go" to="KeepsItsTime"/></state>
    <state name="KeepsItsTime"/> <state name="Removed"/> <state name="Cancelled"/>
    <state name="Scripted"><run><await input="awaited"/></run></state>

    <state name="Kept" duration="1s" stacking="keep"><enter><push state="Kept"/></enter></state>
    <state name="Bounded" duration="1s"><enter><if when="depth lt 4"><push state="Bounded"/></if></enter></state>
    <state name="Refused" duration="1s"><enter><push state="Refused"/></enter></state>
    <on incoming="Refused" when="count(Refused) > 2"/>
    <state name="Later"><run><wait for="1s"/><push state="Later"/></run></state>

    <state name="Swing" duration="20t">
      <on input="go" from="19t" until="30t" pop="true"/>
      <on every="1t" from="20t"/>
    </state>
    <on taken="promised"/>
  </character>
  <character name="Apprentice" extends="Caster"><on input="inherited"/></character>
  <state name="ForHeirsElsewhere" of="Caster" allow="unreachable-state"><on every="1s"><send input="promised"/></on></state>

  <character name="Spark" initial="Flying">
    <state name="Flying"><on input="go" to="Spent"/></state>
    <state name="Spent"/>
    <on after="1s"><despawn/></on>
  </character>
</tables>
