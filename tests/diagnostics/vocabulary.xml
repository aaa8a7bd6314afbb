<tables version="1">
  <imput name="a"/> <!-- error[unknown-element]: input -->
  <input name="b" froced="true"/> <!-- error[unknown-setting]: forced -->
  <input name="c" forced="yes"/> <!-- error[unknown-choice]: true -->
  <action/> <!-- error[missing-setting]: name -->
  <action name=""/> <!-- error[missing-setting]: name -->
  <action name="two words"/> <!-- error[syntax]: name -->
  <const name="bare"/> <!-- error[missing-setting]: value -->
  <attribute name="hp"/> <!-- error[misplaced-element]: attribute -->
  <character name="Unit" initial="Idle">
    <cooldown name="q"/> <!-- error[missing-setting]: time -->
    <state name="Idle" allow="no-such-warning"> <!-- error[unknown-choice]: no-such-warning -->
      stray words <!-- error[stray-text]: text -->
      <state name="Inner" duration="1s"/> <!-- error[misplaced-setting]: duration -->
      <enter><wait for="1t"/></enter> <!-- error[misplaced-element]: wait -->
      <exit><else/></exit> <!-- error[misplaced-element]: else -->
      <enter><push state="Buff" to="self"/></enter> <!-- error[unknown-setting]: mean `on` -->
      <run/>
      <run/> <!-- error[misplaced-element]: run -->
      <on input="b" priority="1"/> <!-- error[misplaced-setting]: priority -->
    </state>
    <state name="Buff" stacking="refesh"/> <!-- error[unknown-choice]: refresh -->
    <on input="b" pop="true"/> <!-- error[misplaced-setting]: pop -->
  </character>
</tables>
