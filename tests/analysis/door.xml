<tables version="1">
  <input name="knock"/> <input name="kick"/>
  <character name="Door" initial="Shut">
    <state name="Shut">
      <state name="Quiet">
        <on input="knock" to="Rattling"><push state="Echo"/></on>
      </state>
      <state name="Rattling">
        <on after="2t" to="Quiet"/> <on input="kick" to="Broken"/>
      </state>
    </state>
    <state name="Broken" final="true"/>
    <state name="Sound">
      <on after="1t" pop="true"/>
    </state>
    <state name="Echo" extends="Sound"/>
  </character>
</tables>
