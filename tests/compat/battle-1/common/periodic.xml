<!-- Damage and healing over time: a pulse a second, the last on the tick that it ends.
     The dose is the frame's own, so it goes on when whoever applied it is gone. -->
<tables version="1" allow="unreachable-state">
  <include file="unit.xml"/>

  <state name="DamageOverTime" of="Unit" tags="Debuff" duration="3s">
    <var name="dose" value="10"/>
    <var name="school" type="School" value="School.magic"/>
    <on every="1s">
      <send input="damage" with="amount: dose * stacks, school: school, cause: Cause.periodic" as="source"/>
    </on>
  </state>
  <state name="HealOverTime" of="Unit" tags="Buff" duration="3s" label="Regenerating" icon="regenerate">
    <var name="dose" value="10"/>
    <on every="1s"><send input="heal" with="amount: dose * stacks" as="source"/></on>
  </state>

  <state name="Burning" of="Unit" extends="DamageOverTime" stacking="longest"
         label="Burning" icon="burn" tooltip="Takes {dose} magic damage a second.">
    <var name="dose" value="20"/>
    <enter><do action="show_effect" with="effect: 'burn'"/></enter>
  </state>
  <state name="Poisoned" of="Unit" extends="DamageOverTime" duration="4s" stacking="refresh" max-stacks="5"
         label="Poisoned" icon="poison" tooltip="Takes {dose} pure damage a second for each of up to {max_stacks} stacks.">
    <var name="dose" value="8"/>
    <var name="school" type="School" value="School.pure"/>
    <enter><do action="show_effect" with="effect: 'poison'"/></enter>
  </state>
</tables>
