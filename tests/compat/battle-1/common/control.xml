<!-- Stun, root, silence, slow and haste. Push them with "for"; a unit's tenacity shortens the first three. -->
<tables version="1" allow="unreachable-state">
  <include file="movement.xml"/>

  <!-- "longest": a short one inside a long one never ends it early. -->
  <state name="Stunned" of="Unit" extends="Control" blocks="Order" cancels="Busy" stacking="longest"
         label="Stunned" icon="stun" tooltip="Can do nothing.">
    <enter><do action="show_effect" with="effect: 'stun'"/></enter>
  </state>
  <state name="Rooted" of="Unit" extends="Control" blocks="Order.Move" cancels="Dash" immune="Dash" stacking="longest"
         label="Rooted" icon="root" tooltip="Cannot walk or dash.">
    <enter><do action="show_effect" with="effect: 'root'"/></enter>
  </state>
  <state name="Silenced" of="Unit" extends="Control" blocks="Order.Skill" cancels="Skill" immune="Skill" stacking="longest"
         label="Silenced" icon="silence" tooltip="Cannot use skills.">
    <enter><do action="show_effect" with="effect: 'silence'"/></enter>
  </state>

  <!-- Each push is a frame with its own strength and clock, and of a group only the strongest counts. So a weak slow
       never replaces a strong one, and takes over when that ends. A slow that lands often should be an heir with a
       fixed strength and stacking="longest", which keeps to one frame. -->
  <state name="Slowed" of="Unit" tags="Debuff" duration="2s" label="Slowed" icon="slow">
    <var name="strength" value="30%"/>
    <modifier attribute="speed" percent="-strength" group="slow"/>
  </state>
  <state name="Hasted" of="Unit" tags="Buff" duration="2s" label="Hasted" icon="haste">
    <var name="strength" value="30%"/>
    <modifier attribute="speed" percent="strength" group="haste"/>
  </state>
</tables>
