<!-- Workload W3 of WORKLOADS.md. -->
<tables version="1">
  <include file="../../tables/battle.xml"/>
</tables>
