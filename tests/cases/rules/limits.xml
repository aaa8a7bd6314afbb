<tables version="1">
  <const name="ten" values="0 1 2 3 4 5 6 7 8 9"/>
  <input name="tally"/>
  <input name="flood"><param name="n"/></input> <input name="chain"><param name="n"/></input>
  <input name="bounce"><param name="n"/></input> <input name="litter"><param name="n"/></input>
  <input name="shower"><param name="n"/></input> <input name="defer"/> <input name="sing"/>
  <action name="hum" async="true"/>
  <character name="Mote"/>
  <character name="Engine" pending="3">
    <attribute name="count"/> <attribute name="left"/> <attribute name="peer" type="entity"/> <attribute name="log"/>
    <on input="tally"><add var="count" value="1"/></on>
    <on input="flood">
      <set var="left" value="input.n"/>
      <each in="ten"><each in="ten"><each in="ten"><if when="left gt 0"><add var="left" value="-1"/><send input="tally"/></if></each></each></each>
    </on>
    <on input="chain"><if when="input.n gt 0"><add var="count" value="1"/><send input="chain" with="n: input.n - 1"/></if><else><set var="log" value="1"/></else></on>
    <on input="bounce"><add var="count" value="1"/><if when="input.n gt 1"><send input="bounce" to="peer" with="n: input.n - 1"/></if></on>
    <on input="litter">
      <set var="left" value="input.n"/>
      <each in="ten"><each in="ten"><each in="ten"><if when="left gt 0"><add var="left" value="-1"/><spawn character="Mote"/></if></each></each></each>
    </on>
    <on input="shower">
      <set var="left" value="input.n"/>
      <each in="ten"><each in="ten"><each in="ten"><each in="ten"><each in="ten">
        <if when="left gt 0"><add var="left" value="-1"/><send input="tally" to="peer"/></if>
      </each></each></each></each></each>
    </on>
    <on input="defer"><send input="tally" delay="5t"/></on>
    <on input="sing"><do action="hum" for="5t"/></on>
    <state name="Line" channel="voice" duration="5t"/>
    <state name="Spinner"><run><do action="hum"/><repeat><add var="count" value="1"/></repeat></run><exit><set var="log" value="log * 10 + 1"/></exit></state>
    <state name="Flicker"><state name="On"><on when="true" to="Off"/></state><state name="Off"><on when="true" to="On"/></state></state>
  </character>
</tables>
