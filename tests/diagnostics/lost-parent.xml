<tables version="1">
  <!-- What a character would have inherited is not reported as unknown. -->
  <input name="hit"/>
  <character name="Unit"><attribute name="hp"/><cooldown name="q" time="1s"/></character>
  <character name="Hero" extends="Uint" initial="Idle"> <!-- error[unknown-name]: Unit -->
    <attribute name="rage" value="hp"/>
    <cooldown name="q" charges="2"/>
    <state name="Idle"><on input="hit" uses="q" when="hp gt 0"><add var="hp" value="1"/></on></state>
  </character>
</tables>
