<!-- The whole standard library. A file can also be included alone, and brings the files that it needs. -->
<tables version="1">
  <include file="actions.xml"/>
  <include file="geometry.xml"/>
  <include file="unit.xml"/>
  <include file="targeting.xml"/>
  <include file="defence.xml"/>
  <include file="movement.xml"/>
  <include file="control.xml"/>
  <include file="periodic.xml"/>
  <include file="aura.xml"/>
  <include file="projectile.xml"/>
  <include file="attack.xml"/>
  <include file="hero.xml"/>
</tables>
