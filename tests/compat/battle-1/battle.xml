<!-- An endless battle: spawn heroes with team, x and y, push Bot on each, and tick. -->
<tables version="1">
  <include file="roster.xml"/>
  <include file="bots/bots.xml"/>
</tables>
