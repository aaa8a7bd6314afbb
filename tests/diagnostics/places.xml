<tables version="1">
  <const name="ranks" values="1 2"/>
  <input name="hit"><param name="amount"/></input>
  <action name="hum" async="true"/> <action name="beep"/>
  <character name="Other"><state name="Foreign"/></character>
  <character name="Unit" initial="Idle">
    <attribute name="hp"/> <attribute name="foe" type="entity"/> <attribute name="bag" size="2"/>
    <function name="lucky" is="chance(50%)"/>
    <selector name="some" of="Unit" where="lucky()"/> <!-- error[not-here]: lucky -->
    <selector name="near" of="Unit" within="3"/> <!-- error[conflict]: position -->
    <state name="Idle">
      <modifier attribute="hp" add="random(2)"/> <!-- error[not-here]: random -->
      <modifier attribute="foe" add="1"/> <!-- error[type]: override -->
      <modifier attribute="hp"/> <!-- error[missing-setting]: add -->
      <on/> <!-- error[trigger]: no trigger -->
      <on after="1t" every="1t"/> <!-- error[trigger]: two -->
      <on when="foe.hp gt 0"/> <!-- error[not-here]: watch -->
      <on when="remaining(Buff) gt 0"/> <!-- error[not-here]: watch -->
      <on after="1t" when="input.amount gt 0"/> <!-- error[not-here]: input.amount -->
      <on after="1t" when="reason == Reason.popped"/> <!-- error[not-here]: exit -->
      <on after="1t" from="1t"/> <!-- error[conflict]: from -->
      <on done="success"/> <!-- error[conflict]: run -->
      <on input="hit" to="Idle" push="Buff"/> <!-- error[conflict]: push -->
      <on input="hit" for="1s"/> <!-- error[conflict]: for -->
      <on input="hit" push="Buff.Inner"/> <!-- error[wrong-state]: nested -->
      <on input="hit" to="Foreign"/> <!-- error[wrong-state]: Other -->
      <on input="hit" to="Brief"/>
      <on input="hit">
        <set var="foe.hp" value="1"/> <!-- error[not-writable]: send -->
        <set var="ranks[0]" value="1"/> <!-- error[not-writable]: ranks -->
        <append var="hp" value="1"/> <!-- error[type]: list -->
        <set var="hp" value="bag"/> <!-- error[type]: list -->
        <send input="hit"/> <!-- error[arguments]: amount -->
        <send input="hit" with="amont: 1"/> <!-- error[unknown-name]: amount -->
        <send input="hit" with="amount: 1, amount: 2"/> <!-- error[duplicate]: twice -->
        <do action="hum"/> <!-- error[endless-action]: for -->
        <do action="beep" for="1s"/> <!-- error[conflict]: async -->
        <spawn character="Other" at="self"/> <!-- error[conflict]: position -->
        <spawn character="Other" into="hp"/> <!-- error[type]: entity -->
      </on>
      <exit><forward/></exit> <!-- error[not-here]: forward -->
      <exit><do action="hum"/></exit> <!-- error[endless-action]: hum -->
    </state>
    <state name="Brief" duration="1s"/> <!-- error[base-frame]: duration -->
    <state name="Buff" stacking="keep" max-stacks="2"><state name="Inner"/></state> <!-- error[conflict]: max-stacks -->
    <state name="Script">
      <run>
        <call state="Buff"/> <!-- error[wrong-state]: independent -->
        <await input="hit"/><wait for="1t"/>
        <set var="hp" value="input.amount"/> <!-- error[not-here]: input.amount -->
      </run>
    </state>
  </character>
</tables>
