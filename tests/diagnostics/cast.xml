<tables version="1">
  <input name="hit"><param name="amount"/></input>
  <character name="Unit"><attribute name="hp"/></character>
</tables>
