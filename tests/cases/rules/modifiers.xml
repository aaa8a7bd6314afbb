<tables version="1">
  <input name="hurt"/>
  <character name="Runner">
    <attribute name="speed" value="100" max="500"/> <attribute name="tiny" value="0.0003"/> <attribute name="rage" value="1"/>
    <attribute name="top" value="100"/> <attribute name="hp" value="top" min="0" max="top"/> <attribute name="seen"/>
    <attribute name="ghost" type="bool"/>
    <state name="Add" stacking="refresh" max-stacks="3"><modifier attribute="speed" add="10" percent="10%" multiply="2"/></state>
    <state name="Percent"><var name="by"/><modifier attribute="speed" percent="by"/></state>
    <state name="Times"><var name="by"/><modifier attribute="tiny" multiply="by"/></state>
    <state name="Fixed"><var name="at"/><modifier attribute="speed" override="at"/><modifier attribute="ghost" override="true"/></state>
    <state name="GroupAdd"><var name="by"/><modifier attribute="speed" add="by" group="pace"/></state>
    <state name="GroupPercent"><var name="by"/><modifier attribute="speed" percent="by" group="pace"/></state>
    <state name="Live"><modifier attribute="speed" add="rage * 5"/></state>
    <state name="Frail"><modifier attribute="top" add="-60"/><exit><set var="seen" value="top + count(Frail)"/></exit></state>
    <state name="Phases">
      <state name="Fast"><modifier attribute="speed" add="50"/><on after="2t" to="Slow"/></state>
      <state name="Slow"/>
    </state>
  </character>
</tables>
