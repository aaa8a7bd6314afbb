<!-- A bash stuns, unless it meets a parry: then it is the attacker who is stunned. -->
<tables version="1" tick-rate="60">
  <input name="bash" tags="Order"/>
  <input name="parry" tags="Order"/>
  <input name="blow" forced="true"><param name="by" type="entity"/></input>
  <action name="shout"><param name="words" type="text"/></action>

  <character name="Fighter" initial="Ready">
    <attribute name="hp" value="100" min="0"/>
    <attribute name="foe" type="entity"/>
    <cooldown name="arm" time="1500ms"/>
    <cooldown name="shield" time="1s"/>

    <state name="Ready">
      <on input="bash" uses="arm" push="Bashing"/>
      <on input="parry" uses="shield" push="Parrying"/>
      <on input="blow" push="Stunned">
        <add var="hp" value="-25"/>
        <do action="shout" with="words: 'Ouch!'"/>
      </on>
    </state>
    <state name="Bashing" tags="Move" blocks="Order" duration="600ms">
      <on after="500ms"><send input="blow" to="foe" with="by: self"/></on>
    </state>
    <state name="Parrying" tags="Move" blocks="Order" duration="300ms">
      <on input="blow">
        <do action="shout" with="words: 'Parried!'"/>
        <push state="Stunned" on="input.by"/>
      </on>
    </state>
    <state name="Stunned" blocks="Order" cancels="Move" duration="900ms"/>
  </character>
</tables>
