<tables version="1">
  <input name="strip"><param name="by" type="entity"/></input> <input name="peel"/> <input name="first"/> <input name="poke"/> <input name="hush"/>
  <character name="Host" stack="4">
    <attribute name="log"/> <attribute name="seen"/> <attribute name="length" value="5t"/> <attribute name="asked" value="9t"/>
    <on input="strip"><remove state="Plain" by="input.by"/></on>
    <on input="peel"><remove state="Layers" stacks="2"/></on>
    <on input="first"><remove state="Plain" count="1"/></on>
    <state name="Plain"><var name="n"/><exit><set var="log" value="log * 10 + n"/></exit></state>
    <state name="Layers" stacking="extend" max-stacks="3" duration="5t"/>
    <state name="Longest" stacking="longest" max-stacks="5"><var name="n"/><on input="poke"><set var="seen" value="n"/></on></state>
    <state name="Kin" extends="Longest"/>
    <state name="Scaled" duration="length * n"><var name="n" value="2"/></state>
    <state name="Line" channel="voice" duration="3t" tags="Speech"><var name="n"/><enter><set var="log" value="log * 10 + n"/></enter></state>
    <state name="Shout" channel="voice" duration="3t"/>
    <state name="Mute" immune="Speech"/>
    <state name="Gag" cancels="Speech"/>
    <state name="Customs"><on incoming="Speech Plain" pass="true"><set var="log" value="log * 10 + 7"/><set var="asked" value="input.for"/><set var="input.for" value="input.for * 2"/></on></state>
    <state name="Shrink"><on incoming="Layers" pass="true"><set var="input.for" value="0"/></on></state>
    <state name="Wall" blocks="*"/>
    <state name="Parent" tags="Old" blocks="first" duration="9t">
      <var name="n" value="1"/>
      <modifier attribute="seen" add="1"/>
      <enter><set var="log" value="log * 10 + n"/></enter> <exit><set var="log" value="log * 10 + 7"/></exit>
      <run><set var="log" value="log * 10 + 9"/></run>
      <on input="poke" pass="true"><set var="log" value="log * 10 + 6"/></on>
      <state name="Inherited"><enter><set var="log" value="log * 10 + 4"/></enter></state>
    </state>
    <state name="Child" extends="Parent" tags="New" blocks="peel">
      <var name="n" value="2"/>
      <modifier attribute="seen" add="10"/>
      <enter><set var="log" value="log * 10 + 1"/></enter> <exit><set var="log" value="log * 10 + 8"/></exit>
      <run><set var="log" value="log * 10 + 3"/></run>
      <on input="poke" pass="true"><set var="log" value="log * 10 + 5"/></on>
      <state name="Own"/>
    </state>
  </character>
</tables>
