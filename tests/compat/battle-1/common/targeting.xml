<!-- Who is hit. Each selector gives up to 64 living units, nearest first.
     Friend and foe are judged by the team of whoever asks, which may be a projectile or a trap. -->
<tables version="1">
  <include file="unit.xml"/>

  <selector name="foes" of="Unit" around="centre" within="reach" limit="64"
            where="it.team != self.team and it.hp > 0" order="distance(it, centre)">
    <param name="centre" type="entity"/>
    <param name="reach"/>
  </selector>

  <selector name="allies" of="Unit" around="centre" within="reach" limit="64"
            where="it.team == self.team and it.hp > 0" order="distance(it, centre)" note="Whoever asks is among them.">
    <param name="centre" type="entity"/>
    <param name="reach"/>
  </selector>

  <selector name="foes_in_cone" of="Unit" within="reach" limit="64"
            where="it.team != self.team and it.hp > 0 and in_cone(self, it, heading, spread)" order="distance(it, self)">
    <param name="heading"/>
    <param name="reach"/>
    <param name="spread"/>
  </selector>

  <selector name="foes_in_line" of="Unit" within="reach" limit="64"
            where="it.team != self.team and it.hp > 0 and in_line(self, it, heading, width)" order="distance(it, self)">
    <param name="heading"/>
    <param name="reach"/>
    <param name="width"/>
  </selector>
</tables>
