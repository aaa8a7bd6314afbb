<tables version="1">
  <character name="Spark" initial="Lit">
    <state name="Lit"><enter><push state="Flash"/></enter></state>
    <state name="Flash" duration="0.001ms"/>
  </character>
</tables>
