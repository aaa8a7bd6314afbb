<!-- Frames that stand in the way of damage. unit.xml shows their order. -->
<tables version="1" allow="unreachable-state">
  <include file="unit.xml"/>

  <state name="Shielded" of="Unit" tags="Buff" priority="10" label="Shielded" icon="shield">
    <var name="left" value="100"/>
    <var name="every_school" value="true"/>
    <var name="against" type="School" value="School.magic" note="The one school it stops, without every_school."/>
    <modifier attribute="shield" add="left"/>
    <enter><do action="show_effect" with="effect: 'shield'"/></enter>
    <on input="damage" when="every_school or input.school == against" pass="true">
      <let name="soaked" value="min(left, input.amount)"/>
      <add var="left" value="-soaked"/>
      <add var="input.amount" value="-soaked"/>
    </on>
    <on when="left le 0" pop="true"/>
  </state>

  <!-- It sits higher, so it is used up before a general shield, whichever came first. -->
  <state name="Ward" of="Unit" extends="Shielded" priority="20" label="Ward" icon="ward">
    <var name="every_school" value="false"/>
  </state>

  <state name="Invulnerable" of="Unit" tags="Buff" priority="100" duration="1s" stacking="longest"
         label="Invulnerable" icon="invulnerable">
    <enter><do action="show_effect" with="effect: 'invulnerable'"/></enter>
    <on input="damage"><set var="input.amount" value="0"/></on>
  </state>

  <!-- Returns a share of what got past the shields. What was reflected is never reflected, so it cannot loop. -->
  <state name="Reflecting" of="Unit" tags="Buff" label="Reflecting" icon="reflect">
    <var name="share" value="25%"/>
    <on taken="damage" when="input.cause != Cause.reflected and input.amount > 0 and sender != self">
      <send input="damage" to="sender" with="amount: input.amount * share, school: input.school, cause: Cause.reflected"/>
    </on>
  </state>
</tables>
