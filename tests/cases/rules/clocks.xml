<tables version="1">
  <input name="go"/> <input name="poke"/> <input name="force" forced="true"/> <input name="late"/>
  <action name="hum" async="true"/>
  <character name="Clock" initial="Ground">
    <attribute name="log"/> <attribute name="open" type="bool"/> <attribute name="age" type="time"/> <attribute name="period" value="2t"/>
    <attribute name="count"/>
    <state name="Ground"><on input="go"><set var="open" value="source == none"/></on></state>
    <on input="late"><set var="log" value="log * 10 + 8"/></on>
    <state name="Guarded"><on after="2t" when="open"><set var="log" value="log * 10 + 1"/></on><on every="2t" when="open"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="AtOnce"><on every="3t" from="0" until="6t"><set var="log" value="log * 10 + 1"/></on><on after="-1t"><set var="log" value="log * 10 + 2"/></on></state>
    <state name="Fractions"><on every="2.5t"><add var="count" value="1"/></on></state>
    <state name="Rapid"><on every="0.25t"><add var="count" value="1"/></on></state>
    <state name="Fixed"><enter><set var="period" value="3t"/></enter><on every="period"><add var="count" value="1"/><set var="period" value="1t"/></on></state>
    <state name="Aging">
      <on input="poke" to="Young"><set var="age" value="elapsed"/></on>
      <state name="Young"><on after="2t" to="Old"/></state>
      <state name="Old"><on input="go" to="Young"><set var="age" value="elapsed"/></on></state>
    </state>
    <state name="Sleeper" duration="6t">
      <enter><do action="hum" for="3t"/><send input="late" delay="3t"/></enter>
      <on after="2t"><set var="log" value="log * 10 + 1"/></on> <on input="poke"><set var="log" value="log * 10 + 2"/></on> <on input="force"><set var="log" value="log * 10 + 3"/></on> <on when="open"><set var="log" value="log * 10 + 4"/></on>
    </state>
    <state name="Pause" suspends="Sleeper"/>
    <state name="Outer" suspends="Pause"/>
    <state name="Freezer"><on after="2t" push="Pause"/></state>
    <state name="Short" duration="10t"><var name="n" value="1"/><on input="go" to="Untimed" with="n: 5"/><on input="poke" to="Long"/></state>
    <state name="Untimed"><var name="n"/><enter><set var="count" value="n + stacks"/></enter></state>
    <state name="Long" duration="20t"/>
  </character>
</tables>
