<!-- An aura keeps a state on those nearby. It renews that state twice a second for one second, so it fades by
     itself when they leave or the bearer dies. Give the granted state stacking="refresh".
     Push an aura, or extend it and name the heir in a character's "initial". -->
<tables version="1" allow="unreachable-state">
  <include file="targeting.xml"/>

  <state name="Aura" of="Unit">
    <var name="grants" type="state"/>
    <var name="radius" value="6"/>
    <var name="hostile" value="false"/>
    <on every="500ms" when="hp > 0">
      <if when="hostile">
        <each in="foes(self, radius)"><push state="(grants)" on="it" for="1s"/></each>
      </if>
      <else>
        <each in="allies(self, radius)"><push state="(grants)" on="it" for="1s"/></each>
      </else>
    </on>
  </state>
</tables>
