<!-- Angles, cones and lines on a flat field. Distances are metres and speeds are metres a second.
     A heading is in degrees: 0 points along x, and 90 along y.
     Without unit.xml, it needs a character of yours with position="x y". -->
<tables version="1">
  <function name="per_tick" is="1t * rate / 1s" note="One tick's share of a rate a second.">
    <param name="rate"/>
  </function>

  <function name="bearing" is="atan2(other.y - origin.y, other.x - origin.x)" note="The heading from one to the other.">
    <param name="origin" type="entity"/>
    <param name="other" type="entity"/>
  </function>

  <function name="angle_between" is="abs(mod(heading_b - heading_a + 180, 360) - 180)" note="From 0 to 180.">
    <param name="heading_a"/>
    <param name="heading_b"/>
  </function>

  <function name="distance_ahead" is="(other.x - origin.x) * cos(heading) + (other.y - origin.y) * sin(heading)"
            note="Negative if the other is behind.">
    <param name="origin" type="entity"/>
    <param name="other" type="entity"/>
    <param name="heading"/>
  </function>

  <function name="distance_aside" is="abs((other.y - origin.y) * cos(heading) - (other.x - origin.x) * sin(heading))">
    <param name="origin" type="entity"/>
    <param name="other" type="entity"/>
    <param name="heading"/>
  </function>

  <!-- The spread is the cone's whole angle. Someone standing on its tip has no bearing, and is inside. -->
  <function name="in_cone"
            is="distance(origin, other) == 0 or angle_between(heading, bearing(origin, other)) le spread / 2">
    <param name="origin" type="entity"/>
    <param name="other" type="entity"/>
    <param name="heading"/>
    <param name="spread"/>
  </function>

  <function name="in_line"
            is="distance_ahead(origin, other, heading) ge 0 and distance_aside(origin, other, heading) le width / 2">
    <param name="origin" type="entity"/>
    <param name="other" type="entity"/>
    <param name="heading"/>
    <param name="width"/>
  </function>
</tables>
