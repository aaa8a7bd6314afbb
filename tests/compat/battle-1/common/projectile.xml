<!-- Things that hurt on their owner's behalf: projectiles, zones and traps. Each is an entity with a place of its own.
     Spawn one with the owner's team. To do more than damage, extend it and add <on taken="impact">. -->
<tables version="1">
  <include file="targeting.xml"/>

  <input name="impact" note="A hazard sends this to itself for each unit that it touches.">
    <param name="victim" type="entity"/>
  </input>

  <character name="Hazard" initial="Harmful" position="x y" stack="4" pending="4">
    <attribute name="x"/>
    <attribute name="y"/>
    <attribute name="team" value="1"/>
    <attribute name="radius" value="0.5"/>
    <attribute name="power" value="0" note="The damage of an impact."/>
    <attribute name="school" type="School"/>
    <attribute name="cause" type="Cause"/>
    <attribute name="look" value="'bolt'"/>

    <state name="Harmful">
      <enter><do action="show_effect" with="effect: look, radius: radius"/></enter>
      <on input="impact">
        <if when="power > 0">
          <send input="damage" to="input.victim" with="amount: power, school: school, cause: cause" as="owner"/>
        </if>
      </on>
    </state>
  </character>

  <!-- It looks for a hit once a tick, so keep a tick's step under twice the radius, or it can jump over someone. -->
  <character name="Projectile" extends="Hazard" initial="Flying">
    <attribute name="facing"/>
    <attribute name="speed" value="30" min="1"/>
    <attribute name="range" value="10"/>
    <attribute name="target" type="entity" note="If given, it follows this unit and hits no other."/>
    <attribute name="max_hits" value="1" min="1" max="8" note="More than 1 pierces."/>

    <state name="Flying">
      <var name="struck" type="entity" size="8"/>
      <on every="1t">
        <if when="target == none">
          <each in="foes(self, radius)" where="not contains(struck, it)">
            <if when="count(struck) lt max_hits">
              <append var="struck" value="it"/>
              <send input="impact" with="victim: it"/>
            </if>
          </each>
        </if>
        <elif when="target.hp == 0"><despawn/></elif>
        <elif when="distance(self, target) le max(radius, per_tick(speed))">
          <append var="struck" value="target"/>
          <send input="impact" with="victim: target"/>
        </elif>
        <else><set var="facing" value="bearing(self, target)"/></else>
        <add var="x" value="per_tick(speed) * cos(facing)"/>
        <add var="y" value="per_tick(speed) * sin(facing)"/>
      </on>
      <!-- A watch waits for the queue, so the impacts are handled first. -->
      <on when="count(struck) ge if(target == none, max_hits, 1)"><despawn/></on>
      <on after="1s * range / speed"><despawn/></on>
    </state>
  </character>

  <!-- Touches every foe inside once a period. With one pulse it is a blast with a warning. -->
  <character name="Zone" extends="Hazard" initial="Pulsing">
    <attribute name="radius" value="3"/>
    <attribute name="period" value="1s"/>
    <attribute name="pulses" value="1"/>

    <state name="Pulsing">
      <on every="period">
        <do action="show_burst" with="effect: look, radius: radius"/>
        <each in="foes(self, radius)"><send input="impact" with="victim: it"/></each>
        <add var="pulses" value="-1"/>
      </on>
      <on when="pulses le 0"><despawn/></on>
    </state>
  </character>

  <!-- Arms, then looks ten times a second for a foe, and springs on the nearest. -->
  <character name="Trap" extends="Hazard" initial="Lurking">
    <attribute name="radius" value="1"/>
    <attribute name="arming" value="500ms"/>
    <attribute name="lifetime" value="20s"/>

    <state name="Lurking">
      <var name="prey" type="entity"/>
      <on every="100ms" from="arming">
        <set var="prey" value="first(foes(self, radius))"/>
        <if when="prey != none">
          <do action="show_burst" with="effect: look, radius: radius"/>
          <send input="impact" with="victim: prey"/>
        </if>
      </on>
      <on when="prey != none"><despawn/></on>
      <on after="lifetime"><despawn/></on>
    </state>
  </character>
</tables>
