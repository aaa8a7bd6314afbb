<tables version="1">
  <input name="hit"/> <input name="cast"/>
  <character name="Unit" initial="Idle">
    <attribute name="speed"/> <attribute name="armour"/> <attribute name="hp"/>
    <state name="Idle">
      <on input="hit"><set var="speed" value="speed * 2"/></on> <!-- warning[set-reads-modified]: base(speed) -->
      <on input="hit" when="hp gt 0"/> <!-- warning[hidden-transition]: earlier -->
      <on input="cast" when="chance(30)"> <!-- warning[missing-percent]: 30% -->
        <send input="hit" to="sender"/>
        <set var="hp" value="325 * (1 / 60)"/> <!-- warning[lost-digits]: 0.0166 -->
        <push state="Brief"/><push state="Stasis"/><push state="Pause"/><push state="Weak" with="by: 3"/>
      </on>
    </state>
    <state name="Stasis" final="true" blocks="*"/> <!-- warning[cuts-off-input]: hit -->
    <state name="Pause" final="true" suspends="*"/> <!-- warning[cuts-off-input]: hit -->
    <state name="Weak" final="true" stacking="refresh">
      <var name="by"/>
      <modifier attribute="armour" add="-by"/> <!-- warning[weak-replaces-strong]: by -->
      <modifier attribute="armour" percent="-30"/> <!-- warning[missing-percent]: -30% -->
      <modifier attribute="speed" add="1"/> <!-- warning[modified-and-written]: speed -->
      <on every="1s"><add var="hp" value="-source.armour"/></on> <!-- warning[may-be-gone]: exists(source) -->
    </state>
    <on input="hit"/> <!-- warning[hidden-transition]: taken -->
    <state name="Brief" duration="5t"><on after="6t"/></state> <!-- warning[late-timer]: 5t -->
    <state name="Orphan"><state name="Child"/></state> <!-- warning[unreachable-state]: Orphan -->
  </character>
</tables>
