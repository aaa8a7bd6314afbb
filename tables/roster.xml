<!-- Every character that stands on the standard library. -->
<tables version="1">
  <include file="trio.xml"/>
</tables>
