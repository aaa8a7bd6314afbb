<!-- A door that refuses a knock while it is barred. Each way of lifting the bar lets a knock through on the same tick. -->
<tables version="1">
  <input name="knock" tags="Order"><param name="force" value="1"/></input>
  <character name="Door" initial="Shut">
    <attribute name="knocks" max="1"/>
    <attribute name="key"/>
    <state name="Shut"><on input="knock"><add var="knocks" value="1"/></on></state>
    <state name="Barred" blocks="Order"/>
    <state name="Locked" blocks="Order"><on when="key == 1" pop="true"/></state>
  </character>
</tables>
