<!-- A unit: something with a place, a team and health, which takes orders and can die.

     Damage falls through the stack, and each layer passes on what is left:
       priority 100   Invulnerable                      (defence.xml)
       priority 70    armour or resistance, by school
       priority 20    Ward, against one school          (defence.xml)
       priority 10    Shielded                          (defence.xml)
       Alive          plating, then health
     The unit then reports what it lost to the attacker, as "dealt". Lifesteal and on-hit effects hang on that. -->
<tables version="1" allow="unreachable-state">
  <include file="actions.xml"/>
  <include file="geometry.xml"/>

  <enum name="School" values="physical magic pure"/>
  <enum name="Cause" values="skill attack periodic reflected"/>

  <!-- Orders come from a player or a bot. One that names a target aims at it, and any other at the point x, y. -->
  <input name="move" tags="Order.Move" label="Move" note="One tick's step. Send it on each tick that the stick is held.">
    <param name="heading"/>
  </input>
  <input name="attack" tags="Order.Attack" buffer="150ms" label="Attack">
    <param name="target" type="entity" value="none"/><param name="x" value="0"/><param name="y" value="0"/>
  </input>
  <input name="skill1" tags="Order.Skill" buffer="300ms" priority="1" label="First skill">
    <param name="target" type="entity" value="none"/><param name="x" value="0"/><param name="y" value="0"/>
  </input>
  <input name="skill2" tags="Order.Skill" buffer="300ms" priority="1" label="Second skill">
    <param name="target" type="entity" value="none"/><param name="x" value="0"/><param name="y" value="0"/>
  </input>
  <input name="skill3" tags="Order.Skill" buffer="300ms" priority="1" label="Third skill">
    <param name="target" type="entity" value="none"/><param name="x" value="0"/><param name="y" value="0"/>
  </input>
  <input name="skill4" tags="Order.Skill" buffer="300ms" priority="1" label="Ultimate">
    <param name="target" type="entity" value="none"/><param name="x" value="0"/><param name="y" value="0"/>
  </input>

  <!-- What happens to a unit is forced: no stun keeps it out. -->
  <input name="damage" forced="true">
    <param name="amount"/>
    <param name="school" type="School" value="School.physical"/>
    <param name="cause" type="Cause" value="Cause.skill"/>
  </input>
  <input name="dealt" forced="true" note="From a victim to its attacker: the plating and health that it lost.">
    <param name="amount"/>
    <param name="cause" type="Cause"/>
    <param name="fatal" value="false"/>
  </input>
  <input name="heal" forced="true"><param name="amount"/></input>
  <input name="kill" forced="true" note="Death, whatever protects the unit."/>
  <input name="revive" forced="true"/>
  <input name="displace" forced="true" note="Every step, dash and knockback ends up here.">
    <param name="heading"/>
    <param name="length"/>
  </input>

  <function name="mitigate" is="amount * 100 / (100 + rating)" note="A rating of 100 halves the damage.">
    <param name="amount"/>
    <param name="rating"/>
  </function>

  <character name="Unit" initial="Alive" position="x y" stack="32" pending="32">
    <attribute name="x"/>
    <attribute name="y"/>
    <attribute name="facing"/>
    <attribute name="team" value="1"/>
    <attribute name="speed" value="6" min="0" label="Speed"/>
    <attribute name="game_physics" value="false" note="True if the game makes the steps, and writes x and y back."/>

    <attribute name="max_hp" value="500" min="1"/>
    <attribute name="hp" value="max_hp" min="0" max="max_hp" label="Health"/>
    <attribute name="max_plating" value="0" min="0"/>
    <attribute name="plating" value="max_plating" min="0" max="max_plating" label="Plating"/>
    <attribute name="shield" label="Shield" note="What all Shielded frames have left. Read it; never write it."/>
    <attribute name="armour" min="-50" label="Armour"/>
    <attribute name="resistance" min="-50" label="Resistance"/>
    <attribute name="lifesteal" min="0" label="Lifesteal"/>
    <attribute name="tenacity" min="0" max="100%" label="Tenacity"/>
    <attribute name="killer" type="entity"/>

    <attribute name="target" type="entity" note="Of the last order taken, as are aim_x and aim_y."/>
    <attribute name="aim_x"/>
    <attribute name="aim_y"/>

    <function name="can_hit" is="other.hp > 0 and other.team != team and distance(self, other) le reach">
      <param name="other" type="entity"/>
      <param name="reach"/>
    </function>
    <function name="can_help" is="other.hp > 0 and other.team == team and distance(self, other) le reach">
      <param name="other" type="entity"/>
      <param name="reach"/>
    </function>
    <function name="aim_distance" is="sqrt((aim_x - x) * (aim_x - x) + (aim_y - y) * (aim_y - y))"/>
    <function name="reach_x" is="x + min(reach, aim_distance()) * cos(facing)" note="The aim, brought within reach.">
      <param name="reach"/>
    </function>
    <function name="reach_y" is="y + min(reach, aim_distance()) * sin(facing)">
      <param name="reach"/>
    </function>

    <on input="damage" priority="70" pass="true" note="Mitigation comes before every pool.">
      <let name="rating"
           value="if(input.school == School.physical, armour, if(input.school == School.magic, resistance, 0))"/>
      <set var="input.amount" value="mitigate(max(0, input.amount), rating)"/>
    </on>
    <on incoming="Control" pass="true"><set var="input.for" value="input.for * (1 - tenacity)"/></on>

    <!-- This runs before the order's own push lands, so a skill finds its target and facing ready. -->
    <on taken="attack skill1 skill2 skill3 skill4">
      <set var="target" value="input.target"/>
      <set var="aim_x" value="if(exists(target), target.x, input.x)"/>
      <set var="aim_y" value="if(exists(target), target.y, input.y)"/>
      <if when="target != self and (aim_x != x or aim_y != y)">
        <set var="facing" value="atan2(aim_y - y, aim_x - x)"/>
      </if>
    </on>

    <state name="Alive" label="Alive">
      <!-- The blow itself kills. A watch alone would wait for the queue, where a heal may be. -->
      <on input="damage" when="input.amount ge plating + hp" to="Dead">
        <set var="input.amount" value="plating + hp"/>
        <set var="killer" value="sender"/>
        <do action="show_number" with="amount: -input.amount"/>
        <send input="dealt" to="sender" with="amount: input.amount, cause: input.cause, fatal: true"/>
      </on>
      <on input="damage">
        <add var="hp" value="-max(0, input.amount - plating)"/>
        <add var="plating" value="-input.amount"/>
        <do action="show_number" with="amount: -input.amount"/>
        <send input="dealt" to="sender" with="amount: input.amount, cause: input.cause"/>
      </on>
      <on input="kill" to="Dead">
        <set var="killer" value="sender"/>
        <send input="dealt" to="sender" with="amount: plating + hp, cause: Cause.skill, fatal: true"/>
      </on>
      <on when="hp == 0" to="Dead" note="For health that was written or spent."/>

      <on input="heal">
        <let name="gain" value="clamp(input.amount, 0, max_hp - hp)"/>
        <add var="hp" value="gain"/>
        <if when="gain > 0"><do action="show_number" with="amount: gain"/></if>
      </on>
      <on input="dealt">
        <if when="input.cause == Cause.attack and lifesteal > 0">
          <send input="heal" with="amount: input.amount * lifesteal"/>
        </if>
      </on>

      <on input="move">
        <set var="facing" value="input.heading"/>
        <send input="displace" with="heading: input.heading, length: per_tick(speed)"/>
      </on>
      <on input="displace">
        <let name="dx" value="input.length * cos(input.heading)"/>
        <let name="dy" value="input.length * sin(input.heading)"/>
        <if when="game_physics"><do action="move_body" with="dx: dx, dy: dy"/></if>
        <else><add var="x" value="dx"/><add var="y" value="dy"/></else>
      </on>
    </state>

    <!-- Only Alive takes "heal", so nothing heals a corpse. -->
    <state name="Dead" blocks="*" cancels="* !Lasting" immune="* !Lasting" label="Dead" icon="dead">
      <enter>
        <set var="hp" value="0"/>
        <set var="plating" value="0"/>
        <do action="play_clip" with="clip: 'death'"/>
      </enter>
      <on input="revive" to="Alive">
        <set var="hp" value="max_hp"/>
        <set var="plating" value="max_plating"/>
        <set var="killer" value="none"/>
      </on>
    </state>
  </character>

  <!-- Three states to extend. -->
  <state name="Skill" of="Unit" tags="Busy" blocks="Order" duration="300ms" note="A stun or a silence cancels it.">
    <var name="clip" value="'cast'"/>
    <enter><do action="play_clip" with="clip: clip"/></enter>
  </state>
  <state name="Control" of="Unit" tags="Debuff" duration="1s" note="Tenacity shortens it."/>
  <state name="Lasting" of="Unit" note="Death does not remove it."/>
</tables>
