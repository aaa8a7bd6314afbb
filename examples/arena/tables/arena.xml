<!-- The arena: the roster and its bots, and the rules of a match. Save any of these files while the game runs. -->
<tables version="1">
  <include file="../../../tables/battle.xml"/>
  <include file="match.xml"/>
</tables>
