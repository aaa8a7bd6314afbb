<!-- A mage, an archer and an executioner, who are best together: the archer sets up what the executioner finishes. -->
<tables version="1">
  <include file="cindermage/cindermage.xml"/>
  <include file="rimebow/rimebow.xml"/>
  <include file="doomaxe/doomaxe.xml"/>
</tables>
