<!-- A skill of each shape that frame data understands. Each one that acts sends `hit` to the foe. -->
<tables version="1">
  <input name="hit" forced="true"/>
  <input name="plain"/> <input name="phased"/> <input name="pulsed"/> <input name="scripted"/> <input name="calling"/>
  <input name="racing"/> <input name="charged"/> <input name="heir"/> <input name="dropped"/> <input name="cut"/>
  <input name="buff"/> <input name="aimed"/> <input name="toggle"/> <input name="quit"/>

  <character name="Target">
    <attribute name="first" type="time" value="-1t"/> <attribute name="last" type="time"/>
    <on input="hit"><if when="first lt 0"><set var="first" value="now"/></if><set var="last" value="now"/></on>
  </character>

  <character name="Fighter">
    <attribute name="foe" type="entity"/> <attribute name="mana" value="99"/> <attribute name="haste" value="2"/>
    <attribute name="mood" type="text"/>
    <cooldown name="q" time="2s / haste" charges="2"/>
    <on input="plain" uses="q" cost="mana: 10 * haste" push="Plain"/>
    <on input="phased" push="Phased"/>
    <on input="pulsed" push="Pulsed" for="20t"/>
    <on input="scripted" push="Scripted"/>
    <on input="calling" push="Calling"/>
    <on input="racing" push="Racing"/>
    <on input="charged" push="Charging"/>
    <on input="heir" push="Heir" with="startup: 7t"/>
    <on input="dropped" push="Dropped"/>
    <on input="cut" push="Cut"/>
    <on input="buff" push="Buff"/>
    <on input="aimed" push="Aimed"/>
    <on input="toggle" push="Untimed"/>

    <state name="Plain" duration="16t">
      <var name="startup" value="8t / haste"/>
      <on after="startup"><send input="hit" to="foe"/></on>
      <on input="quit" from="6t" until="14t" when="mood != 'a|b, &quot;c&quot;'" pop="true"/>
    </state>
    <state name="Heir" extends="Plain" duration="30t"/>
    <state name="Phased">
      <state name="Windup"><on after="5t" to="Strike"/></state>
      <state name="Strike"><on every="1t" from="0" until="3t"><send input="hit" to="foe"/></on><on after="4t" to="Rest"/></state>
      <state name="Rest"><on input="quit" from="2t" pop="true"/><on after="9t" pop="true"/></state>
    </state>
    <state name="Pulsed" duration="1t"><on every="2.6t"><send input="hit" to="foe"/></on></state>
    <state name="Scripted">
      <run><wait for="3t"/><repeat times="3"><send input="hit" to="foe"/><wait for="4t"/></repeat><wait for="2t"/></run>
    </state>
    <state name="Calling"><run><wait for="2t"/><call state="Plain"/><call state="Phased"/><wait for="1t"/></run></state>
    <state name="Racing">
      <run>
        <parallel until="any">
          <repeat><wait for="4t"/><send input="hit" to="foe"/></repeat>
          <wait for="15t"/>
        </parallel>
      </run>
    </state>
    <state name="Charging"><on after="10t" to="Plain" with="startup: 1t"/></state>
    <state name="Dropped">
      <on after="2t"><send input="hit" to="foe" delay="1t"/></on>
      <on after="6t" pop="true"/>
      <on after="6t" allow="hidden-transition"><send input="hit" to="foe"/></on>
    </state>
    <state name="Cut" duration="11t"><run><repeat><wait for="3t"/><send input="hit" to="foe"/></repeat></run></state>
    <state name="Buff" duration="1s"><exit><spend cooldown="q"/></exit></state>
    <state name="Aimed"><run><send input="hit" to="foe"/><await input="quit"/><send input="hit" to="foe"/></run></state>
    <state name="Untimed"><on input="toggle" pop="true"/></state>
  </character>
</tables>
