<tables version="1">
  <input name="go" tags="Order.Move"/> <input name="stop" tags="Order"/> <input name="jump"/> <input name="hex"/> <input name="ward" tags="Orderly"/>
  <state name="Rest" tags="Global"/>
  <character name="Bird"><state name="Rest" tags="Avian"/><state name="Molt"/></character>
  <character name="Unit" initial="Legs">
    <attribute name="log"/> <attribute name="from" type="entity"/>
    <state name="Legs" initial="Walk">
      <state name="Rest"/>
      <state name="Walk"><on input="stop" to="Rest"/><on input="jump" to="Unit.Rest.Deep"/></state>
    </state>
    <state name="Rest" tags="Debuffed"><state name="Light"/><state name="Deep"/></state>
    <state name="Rooted" tags="Debuff.Control" blocks="Order !stop"/>
    <state name="Wary"><on incoming="Debuff"><set var="from" value="sender"/></on></state>
    <on input="go"><set var="log" value="log * 10 + 1"/></on> <on input="stop"><set var="log" value="log * 10 + 2"/></on> <on input="ward"><set var="log" value="log * 10 + 3"/></on>
    <on input="hex"><push state="Molt"/><push state="Rooted" as="sender"/></on>
  </character>
</tables>
