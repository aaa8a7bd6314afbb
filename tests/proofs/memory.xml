<!-- Each character remembers something in one hidden place, and shows it only later, in `shown`. If the prover's key
     left that place out, it would merge runs that differ. tests/scripts/enumerate.sh tries each of them. -->
<tables version="1">
  <input name="one"><param name="n" value="1"/></input>
  <input name="two"/>
  <input name="show" forced="true"><param name="n"/></input>

  <character name="Shower" initial="Showing">
    <attribute name="shown"/>
    <state name="Showing">
      <on input="show"><set var="shown" value="input.n"/></on>
    </state>
  </character>

  <character name="Age" extends="Shower">
    <on input="one" push="Ageing"/>
    <state name="Ageing" stacking="keep">
      <on input="two" when="elapsed > 4t"><set var="shown" value="1"/></on>
    </state>
  </character>
  <character name="ExactAge" extends="Shower">
    <on input="one" push="Counting"/>
    <state name="Counting" stacking="keep">
      <on input="two" when="elapsed > 1t"><set var="shown" value="elapsed / 1t"/></on>
    </state>
  </character>
  <character name="Window" extends="Shower">
    <on input="one" push="Opening"/>
    <state name="Opening" stacking="keep">
      <on input="two" from="4t"><set var="shown" value="1"/></on>
    </state>
  </character>
  <character name="ComputedWindow" extends="Shower">
    <attribute name="edge" value="4t"/>
    <on input="one" push="Unfolding"/>
    <state name="Unfolding" stacking="keep">
      <on input="two" from="edge"><set var="shown" value="1"/></on>
    </state>
  </character>
  <character name="Now" extends="Shower">
    <on input="one" when="now == 5t"><set var="shown" value="1"/></on>
  </character>
  <character name="StoredNow" extends="Shower">
    <attribute name="last" type="time"/>
    <on input="one"><set var="last" value="now"/></on>
    <on input="two" when="now - last == 5t"><set var="shown" value="1"/></on>
  </character>
  <character name="Timer" extends="Shower">
    <on input="one" push="Waiting"/>
    <state name="Waiting" stacking="keep">
      <on after="4t"><set var="shown" value="1"/></on>
    </state>
  </character>
  <character name="Pulse" extends="Shower">
    <on input="one" push="Pulsing"/>
    <state name="Pulsing" stacking="keep" note="A pulse comes on every tick, until the fractions add up to a gap.">
      <on every="1.125t" from="0"><push state="Marked"/></on>
    </state>
    <state name="Marked" duration="1t" stacking="refresh">
      <exit><set var="shown" value="1"/></exit>
    </state>
  </character>
  <character name="Deadline" extends="Shower">
    <on input="one" push="Ending"/>
    <state name="Ending" duration="4t" stacking="keep">
      <exit><set var="shown" value="1"/></exit>
    </state>
  </character>
  <character name="Variable" extends="Shower">
    <on input="one" push="Keeping"/>
    <state name="Keeping" stacking="keep" duration="4t">
      <var name="kept"/>
      <on input="two"><add var="kept" value="1"/></on>
      <exit><set var="shown" value="kept"/></exit>
    </state>
  </character>
  <character name="Cooldown" extends="Shower">
    <cooldown name="rest" time="4t"/>
    <attribute name="used" max="1"/>
    <on input="one" uses="rest"><set var="shown" value="used"/><set var="used" value="1"/></on>
  </character>
  <character name="Delay" extends="Shower">
    <on input="one two" when="not has(Sent)" push="Sent">
      <send input="show" with="n: if(got(one), 1, 2)" delay="3t"/>
    </on>
    <state name="Sent"/>
  </character>
  <character name="Line" extends="Shower">
    <on input="one two" when="not has(Queueing)">
      <push state="Queueing"/>
      <push state="Queueing" with="ticket: if(got(one), 1, 2)"/>
    </on>
    <state name="Queueing" channel="line" duration="3t">
      <var name="ticket"/>
      <enter><set var="shown" value="ticket"/></enter>
    </state>
  </character>
  <character name="Draw" extends="Shower">
    <on input="one" when="shown == 0 and now lt 1t"><spawn character="Die" with="early: random(3)"/></on>
  </character>
  <character name="Die" initial="Rolling">
    <attribute name="early"/>
    <state name="Rolling">
      <var name="first" value="random(2)"/>
      <on after="2t">
        <send input="show" to="owner" with="n: early + 3 * first + if(chance(1%), 6, 0)"/>
        <despawn/>
      </on>
    </state>
  </character>
  <character name="Handles" extends="Shower">
    <attribute name="elder" type="entity"/>
    <attribute name="younger" type="entity"/>
    <on input="one" when="not exists(younger)"><spawn character="Spark" into="younger"/></on>
    <on input="two" when="elder == none"><set var="elder" value="younger"/></on>
    <on input="two" when="not exists(younger) and not exists(elder)">
      <set var="shown" value="if(elder == younger, 1, 2)"/>
    </on>
  </character>
  <character name="Spark" initial="Glowing">
    <state name="Glowing"><on after="1t"><despawn/></on></state>
  </character>

  <input name="thrice" pattern="one two one" gap="2t"/>
  <character name="Pattern" extends="Shower">
    <on input="thrice"><set var="shown" value="1"/></on>
  </character>
  <input name="late" buffer="3t"/>
  <character name="Request" extends="Shower">
    <on input="two" when="now lt 2t"><send input="late"/></on>
    <on input="late" when="now == 4t"><set var="shown" value="1"/></on>
  </character>
</tables>
