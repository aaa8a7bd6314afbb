<!-- The tests' duel. 决斗 😀 -->
<tables version="1">
  <include file="../outer.xml"/>
  <input name="jab" tags="Order"><param name="target" type="entity"/></input>
  <input name="rest" tags="Order"/>
  <input name="explode"/>

  <character name="Boxer" initial="Ready" note="&lt;img src=x&gt;">
    <attribute name="hp" value="100"/>
    <attribute name="speed" value="300"/>
    <cooldown name="breath" time="2s"/>
    <function name="is_hurt" is="hp &lt; 50"/>

    <state name="Ready" note="&lt;img src=x&gt;">
      <on input="jab" when="input.target.hp > 80" push="Jab" with="foe: input.target"/>
      <on input="rest" when="speed > 0 and is_hurt()" uses="breath"><add var="hp" value="5"/></on>
      <on input="hurt"><add var="hp" value="-input.amount"/></on>
    </state>
    <state name="Jab" duration="30t" blocks="Order">
      <var name="foe" type="entity"/>
      <on   after='12t'>   <!-- 😀 the hit -->
        <send input="hurt" to="foe" with="amount: 10"/>
        <push state="Slowed" on="foe" for="1s"/>
      </on>
      <on input="hurt" from="5t" until="10t" pop="true"/>
    </state>
    <state name="Slowed"><modifier attribute="speed" percent="-30%"/></state>
  </character>

  <character name="Bomb">
    <attribute name="fuse"/>
    <state name="Ticking" allow="unreachable-state">
      <run>
        <wait for="3t"/>
        <despawn/>
      </run>
    </state>
    <on input="rest"><set var="fuse" value="1 / fuse"/></on>
    <selector name="bombs" of="Bomb"/>
    <on input="explode">
      <each in="bombs"><each in="bombs"><each in="bombs"><each in="bombs"><each in="bombs">
        <add var="fuse" value="1"/>
      </each></each></each></each></each>
    </on>
  </character>
</tables>
