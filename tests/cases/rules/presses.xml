<tables version="1">
  <input name="down"/> <input name="side"/> <input name="noise"/>
  <input name="punch" buffer="3t"><param name="power" value="1"/></input>
  <input name="open"/> <input name="close"/> <input name="left"/> <input name="right"/>
  <input name="blast" pattern="down side punch" gap="4t" buffer="3t"><param name="power"/></input>
  <input name="upper" pattern="side punch"/>
  <rule name="Nest" is="open Nest? close" depth="2"/>
  <input name="balanced" pattern="^Nest"/>
  <input name="both" pattern="(left+ right) and ((left | right){3})"/>
  <character name="Fighter">
    <attribute name="log"/> <attribute name="from" type="entity"/> <attribute name="calm" value="true"/>
    <on input="blast" when="calm"><set var="log" value="log * 10 + input.power"/><set var="from" value="sender"/></on>
    <on input="upper" when="calm"><set var="log" value="log * 10 + 8"/></on>
    <on input="punch" when="calm"><add var="input.power" value="1"/><set var="log" value="log * 10 + input.power"/></on>
    <on input="balanced"><set var="log" value="log * 10 + 3"/></on>
    <on input="both"><set var="log" value="log * 10 + 4"/></on>
    <state name="Deaf" blocks="down side"/>
    <state name="Freeze" holds-request="true"/>
    <state name="Meddler"><on input="punch" pass="true"><add var="input.power" value="1"/></on></state>
  </character>
</tables>
