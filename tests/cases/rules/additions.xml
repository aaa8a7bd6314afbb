<tables version="1">
  <input name="hit"><param name="amount"/><param name="crit" value="false"/></input>
  <input name="burn"><param name="amount"/></input>
  <input name="echo"><param name="amount"/><param name="extra" value="7"/></input>
  <input name="cast"/> <input name="end"/> <input name="hatch"/> <input name="refund"/>
  <character name="Body" position="x y">
    <attribute name="x"/> <attribute name="y"/> <attribute name="log"/> <attribute name="from" type="entity"/>
    <attribute name="ward" type="entity"/> <attribute name="egg" type="entity"/> <attribute name="haste" value="1"/>
    <cooldown name="q" time="10t / haste"/>
    <on input="hit"><set var="log" value="log * 10 + if(input.crit, input.amount * 2, input.amount)"/><set var="from" value="sender"/></on>
    <on input="burn"><set var="log" value="log * 10 + input.amount"/><set var="log" value="log * 10 + 0"/></on>
    <on input="echo"><set var="log" value="log * 10 + input.amount"/><set var="log" value="log * 10 + input.extra"/></on>
    <on input="end"><spend cooldown="q"/></on>
    <on input="cast" uses="q"><set var="log" value="log * 10 + 1"/></on>
    <on input="refund"><recharge cooldown="q" by="99t"/></on>
    <on input="hatch"><add var="x" value="1"/><spawn character="Egg" at="self" with="y: 9" into="egg"/></on>
    <state name="Guarded"><on input="hit burn"><forward to="ward" as="sender"/></on></state>
    <state name="Delayed"><on input="hit"><add var="input.amount" value="1"/><forward to="ward" delay="2t" with="crit: true"/></on></state>
    <state name="Echoing"><on input="hit"><send input="echo" forward="true"/></on></state>
  </character>
  <character name="Egg" extends="Body">
    <attribute name="mother" value="owner"/>
    <cooldown name="q" charges="2"/>
  </character>
</tables>
