<tables version="1">
  <input name="hit"><param name="amount" value="1"/></input>
  <input name="zap"><param name="amount" value="1"/></input>
  <input name="ping"/> <input name="pong"/> <input name="sting"/> <input name="spin"/>
  <input name="go"/> <input name="lost"/> <input name="watched"/> <input name="foreign"/>

  <character name="Mirror" initial="Idle">
    <attribute name="hp" value="9"/> <attribute name="thorny" value="true"/>
    <state name="Idle">
      <on input="hit" when="input.amount ge hp" to="Dead"/>
      <on input="hit" when="exists(sender) and sender != self and thorny"> <!-- warning[endless-bounce]: `hit` -->
        <add var="hp" value="-input.amount"/>
        <send input="hit" to="sender" with="amount: input.amount / 2"/>
      </on>
      <on input="zap"> <!-- warning[endless-bounce]: `zap` -->
        <if when="input.amount > 9"><add var="hp" value="-1"/></if>
        <else><send input="zap" to="sender" with="amount: 3"/></else>
      </on>
      <on input="ping"><send input="pong" to="sender"/></on>
      <on input="pong"><send input="ping" to="sender"/></on> <!-- warning[endless-bounce]: `pong` -->
      <on input="sting"><push state="Stung" on="sender"/></on> <!-- warning[endless-bounce]: `sting` -->
      <on input="spin"><send input="spin"/></on> <!-- warning[endless-bounce]: `spin` -->
    </state>
    <state name="Dead" blocks="*" allow="cuts-off-input"/> <!-- warning[dead-end]: with `to` -->
    <state name="Stung" duration="1s"><enter><send input="sting" to="source"/></enter></state>
  </character>

  <character name="Caster" initial="Ready">
    <state name="Ready">
      <on input="go">
        <push state="Forever"/><push state="Phased"/><push state="Again"/><push state="Tick"/><push state="Deeper"/>
        <push state="Swing"/>
        <send input="lost" to="sender"/> <!-- warning[unheard-input]: nothing takes it -->
        <send input="watched"/> <!-- warning[unheard-input]: `watched` -->
        <send input="hit"/> <!-- warning[unheard-input]: nothing in `Caster` -->
      </on>
      <on taken="watched"/>
    </state>
    <state name="Forever"/> <!-- warning[dead-end]: `duration` -->
    <state name="Phased">
      <state name="First"><on input="go" pop="true"/><on after="1s" to="Last"/></state>
      <state name="Last"/> <!-- warning[dead-end]: Phased.Last -->
    </state>
    <state name="Again"><on input="go" to="Again"/></state> <!-- warning[dead-end]: Again -->

    <state name="Tick" duration="1s"><enter><push state="Tock"/></enter></state> <!-- warning[stack-overflow]: Tick -->
    <state name="Tock" duration="1s"><state name="Inner"><enter><push state="Tick"/></enter></state></state>
    <state name="Deeper"><run><call state="Deeper"/></run></state> <!-- warning[stack-overflow]: Deeper -->

    <state name="Swing" duration="20t">
      <on input="go" from="20t" until="30t" pop="true"/> <!-- warning[late-window]: ends after 20t -->
      <on input="foreign" from="8t" until="8t" pop="true"/> <!-- warning[late-window]: closes before -->
      <on every="1t" from="21t"/> <!-- warning[late-window]: ends after 20t -->
      <on every="21t"/> <!-- warning[late-timer]: ends after 20t -->
      <state name="Windup">
        <on after="5t" to="Strike"/>
        <on input="go" from="6t" pop="true"/> <!-- warning[late-window]: `Swing.Windup` ends after 5t -->
      </state>
      <state name="Strike"/>
    </state>
  </character>
</tables>
