<tables version="1">
  <const name="a" value="b"/>
  <const name="b" value="a"/> <!-- error[cycle]: `a` -->
  <function name="f" is="f()"/> <!-- error[cycle]: `f` -->
  <character name="Hen" extends="Egg"/>
  <character name="Egg" extends="Hen"/> <!-- error[cycle]: Egg -->
  <state name="Loop" extends="Loop"/> <!-- error[cycle]: Loop -->
  <character name="Bounded">
    <attribute name="low" type="number" max="high"/> <!-- error[cycle]: high -->
    <attribute name="high" type="number" min="low"/>
  </character>
  <character name="Buffed">
    <attribute name="speed"/>
    <state name="Haste"><modifier attribute="speed" add="speed / 2"/></state> <!-- error[cycle]: base( -->
  </character>
</tables>
