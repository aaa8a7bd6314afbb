<tables version="1">
  <include file="absent.xml"/> <!-- error[unreadable-file]: absent.xml -->
  <include file="std/untis.xml"/> <!-- error[unreadable-file]: untis -->
  <state name="Quiet" of="FromThatFile"/>
</tables>
