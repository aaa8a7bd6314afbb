<tables version="1">
  <!-- `log` gains a digit at each step, so its value spells the order. -->
  <input name="go"/> <input name="ping"><param name="n"/></input> <input name="ask" buffer="9t"/> <input name="hit"/> <input name="relay"><param name="to" type="entity"/><param name="n"/><param name="mask" type="entity" value="none"/></input>
  <input name="leave"><param name="to" type="entity"/></input>
  <action name="hum" async="true"/>
  <character name="Log">
    <attribute name="log"/> <attribute name="from" type="entity"/>
    <on input="ping"><set var="log" value="log * 10 + input.n"/><set var="from" value="sender"/></on>
    <on input="relay"><send input="ping" to="input.to" with="n: input.n" as="input.mask"/></on>
    <on input="leave"><send input="ping" to="input.to" with="n: 1"/><send input="ping" to="input.to" with="n: 9" delay="1t"/><despawn/><send input="ping" to="input.to" with="n: 9"/></on>
    <state name="Victim" tags="Weak"><exit><set var="log" value="log * 10 + if(reason == Reason.removed, 4, 9)"/></exit></state>
    <state name="Topmost" tags="Weak"><exit><set var="log" value="log * 10 + 3"/></exit></state>
    <state name="Entering" cancels="Weak">
      <enter><set var="log" value="log * 10 + if(has(Entering), 1, 9)"/><send input="ping" with="n: 5"/></enter>
      <run><set var="log" value="log * 10 + 2"/><wait for="9t"/></run>
      <state name="Child"><enter><set var="log" value="log * 10 + 7"/></enter></state>
    </state>
    <state name="Timers">
      <run><wait for="2t"/><set var="log" value="log * 10 + 5"/><wait for="9t"/></run>
      <on after="2t"><set var="log" value="log * 10 + 3"/></on> <on after="2t"><set var="log" value="log * 10 + 4"/></on> <on every="2t"><set var="log" value="log * 10 + 2"/></on>
      <state name="Leaf"><on after="2t"><set var="log" value="log * 10 + 1"/></on></state>
    </state>
    <state name="Parting"><exit><send input="ping" to="source" with="n: 2"/></exit></state>
    <state name="Queueing">
      <var name="me" type="entity"/>
      <enter><send input="ping" to="me" with="n: 4"/><send input="ping" to="self" with="n: 1"/><send input="ping" delay="0" with="n: 2"/></enter>
      <on when="log gt 0"><set var="log" value="log * 10 + 3"/></on>
    </state>
  </character>
  <character name="Busy" extends="Log" initial="Ground">
    <cooldown name="q" time="3t"/>
    <state name="Ground"><on after="3t"><set var="log" value="log * 10 + if(ready(q), 2, 9)"/></on></state>
    <state name="Brief" duration="3t" blocks="ask"><on after="3t"><set var="log" value="log * 10 + 1"/></on><exit><set var="log" value="log * 10 + 5"/></exit></state>
    <on after="3t"><set var="log" value="log * 10 + 3"/></on>
    <on input="go" uses="q" push="Brief"><send input="ping" delay="3t" with="n: 4"/></on>
    <on input="ask"><set var="log" value="log * 10 + 6"/></on>
  </character>
  <character name="Floored" extends="Log">
    <on input="hit" pass="true"><set var="log" value="log * 10 + 8"/></on>
    <on input="hit" priority="5" pass="true"><set var="log" value="log * 10 + 4"/></on>
    <on input="hit" priority="9" pass="true"><set var="log" value="log * 10 + 1"/></on>
    <state name="High" priority="6"><on input="hit" pass="true"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="Level" priority="5"><on input="hit" pass="true"><set var="log" value="log * 10 + 5"/></on></state>
    <state name="Low" priority="-1"><on input="hit" pass="true"><set var="log" value="log * 10 + 6"/></on></state>
  </character>
  <character name="Heir" extends="Floored">
    <on input="hit" pass="true"><set var="log" value="log * 10 + 7"/></on>
    <on input="hit" priority="5" pass="true"><set var="log" value="log * 10 + 3"/></on>
  </character>
  <character name="Watched" extends="Log">
    <on input="hit"><send input="ping" with="n: 4"/><set var="log" value="log * 10 + 1"/></on>
    <on taken="hit"><set var="log" value="log * 10 + 3"/></on>
    <state name="Observer"><on taken="hit"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="Wall" blocks="hit"/>
    <state name="Fleeting" blocks="hit"><on input="hit" pass="true" pop="true"><set var="log" value="log * 10 + 7"/></on><on input="hit"><set var="log" value="log * 10 + 9"/></on></state>
  </character>
</tables>
