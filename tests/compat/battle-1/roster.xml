<!-- Every character that stands on the standard library. -->
<tables version="1">
  <!-- A MOBA's heroes. -->
  <include file="trio.xml"/>
  <include file="voltwitch/voltwitch.xml"/>
  <include file="gloamstep/gloamstep.xml"/>
  <include file="bonepiper/bonepiper.xml"/>
  <include file="mirrorjack/mirrorjack.xml"/>
  <include file="dawnwarden/dawnwarden.xml"/>
  <!-- One each from a fighting game, a hero shooter and a raid. -->
  <include file="ironheron/ironheron.xml"/>
  <include file="boltwright/boltwright.xml"/>
  <include file="slagtyrant/slagtyrant.xml"/>
</tables>
