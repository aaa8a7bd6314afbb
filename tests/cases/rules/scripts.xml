<tables version="1">
  <input name="light"><param name="n"/></input> <input name="heavy"><param name="n"/></input> <input name="stop"/>
  <action name="hum" async="true"/>
  <character name="Actor" stack="3">
    <attribute name="log"/> <attribute name="ok" value="true"/>
    <state name="Errand" tags="Job"><exit><set var="log" value="log * 10 + if(reason == Reason.removed, 7, 6)"/></exit><on input="stop" pop="failure"/></state>
    <state name="Filler"/>
    <state name="Idle" immune="Job"/>
    <state name="Caller">
      <run><call state="Errand" for="5t"/></run>
      <on done="any" pop="true"><set var="log" value="log * 10 + if(succeeded, 1, 2)"/></on>
    </state>
    <state name="Impatient">
      <run><select><call state="Errand" within="2t"/><set var="log" value="log * 10 + 2"/></select><wait for="9t"/></run>
    </state>
    <state name="Limited">
      <run within="3t"><do action="hum"/><repeat><wait for="2t"/><set var="log" value="log * 10 + 1"/></repeat></run>
      <on done="failure"><set var="log" value="log * 10 + 2"/></on>
    </state>
    <state name="Listener">
      <run><await input="light heavy" when="input.n gt 1"/><set var="log" value="log * 10 + input.n"/><if when="got(heavy)"><fail/></if><set var="log" value="log * 10 + 1"/></run>
      <on input="light"><set var="log" value="log * 10 + 8"/></on>
      <on done="success"><set var="log" value="log * 10 + 5"/></on>
    </state>
    <state name="Race">
      <run>
        <parallel><sequence><set var="log" value="log * 10 + 1"/><wait for="2t"/><set var="log" value="log * 10 + 3"/></sequence><sequence><set var="log" value="log * 10 + 2"/><wait for="1t"/><require when="ok"/></sequence></parallel>
        <set var="log" value="log * 10 + 4"/>
      </run>
    </state>
    <state name="Rounds"><var name="times"/><run><repeat times="times"><set var="log" value="log * 10 + 1"/></repeat><set var="log" value="log * 10 + 2"/></run></state>
    <state name="Timed" duration="5t"><run><wait for="1t"/><set var="log" value="log * 10 + 1"/></run></state>
    <state name="Nested"><state name="Inner"><run><wait for="1t"/><set var="log" value="log * 10 + 1"/></run></state></state>
    <state name="Remembers"><run><let name="then" value="log + 3"/><wait for="2t"/><set var="log" value="log * 10 + then"/></run></state>
  </character>
</tables>
