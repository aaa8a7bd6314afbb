<tables version="1">
  <!-- Each of these is close to a warning, and right. -->
  <input name="hit" forced="true"/> <input name="cast"/>
  <character name="Unit" initial="Idle">
    <attribute name="armour"/> <attribute name="hp"/>
    <state name="Idle">
      <on input="hit" pass="true"/>
      <on input="hit" when="chance(30%)"/>
      <on input="hit" when="chance(30%)"/>
      <on input="cast" push="Stasis"><send input="hit" to="sender"/><set var="hp" value="325 * (1 / 4) + 325 * 1 / 60"/></on>
    </state>
    <state name="Stasis" blocks="*" extends="Template">
      <modifier attribute="armour" percent="300%"/>
      <on every="1t" when="exists(source)"><add var="hp" value="-source.armour"/></on>
    </state>
    <state name="Template" duration="5t"><on after="5t" push="Stretched" for="9t"/></state>
    <state name="Stretched" duration="5t"><on after="6t"/></state>
    <on input="hit"/>
    <on input="cast" priority="1" pass="true"/>
    <state name="PushedByTheGame" allow="unreachable-state"><on input="cast" push="PushedByThat"/></state>
    <state name="PushedByThat" final="true"/>
  </character>
</tables>
