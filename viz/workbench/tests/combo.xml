<!-- A buffered input carries one frame from First to Second. The Dummy comes first, and is not what is played. -->
<tables version="1">
  <input name="cut" buffer="10t"/>
  <character name="Dummy" initial="Still"><state name="Still"/></character>
  <character name="Fencer">
    <on input="cut" push="First"/>
    <state name="First" duration="16t" blocks="cut"><on input="cut" from="8t" to="Second"/></state>
    <state name="Second" duration="20t" blocks="cut"><on input="cut" from="15t" to="First"/></state>
  </character>
</tables>
