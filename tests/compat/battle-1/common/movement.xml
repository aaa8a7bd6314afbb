<!-- Movement that lasts, a step a tick. A dash or a knockback covers its pace times its duration. -->
<tables version="1" allow="unreachable-state">
  <include file="unit.xml"/>

  <state name="Striding" of="Unit" duration="250ms" stacking="refresh" note="Holds the stick, for a bot or a monster.">
    <var name="heading"/>
    <on every="1t"><send input="move" with="heading: heading"/></on>
  </state>

  <state name="Dash" of="Unit" extends="Skill" duration="200ms" label="Dash">
    <var name="clip" value="'dash'"/>
    <var name="heading" value="facing"/>
    <var name="pace" value="30"/>
    <on every="1t"><send input="displace" with="heading: heading, length: per_tick(pace)"/></on>
  </state>

  <state name="KnockedBack" of="Unit" extends="Control" blocks="Order" cancels="Busy" duration="200ms" stacking="replace"
         label="Knocked back" icon="knockback">
    <var name="heading"/>
    <var name="pace" value="15"/>
    <enter><do action="play_clip" with="clip: 'knocked_back'"/></enter>
    <on every="1t"><send input="displace" with="heading: heading, length: per_tick(pace)"/></on>
  </state>
</tables>
