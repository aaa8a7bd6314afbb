<tables version="1">
  <character name="Most" stack="255" pending="255"><attribute name="bag" size="1024"/></character>
  <character name="Deep" stack="256"/> <!-- error[bad-value]: 255 -->
  <character name="Busy" pending="256"/> <!-- error[bad-value]: 255 -->
  <character name="Half" stack="1.5"/> <!-- error[bad-value]: whole -->
  <character name="Hoard"><attribute name="bag" size="1025"/></character> <!-- error[bad-value]: 1024 -->
  <character name="Tight" stack="1" initial="A B"><state name="A"/><state name="B"/></character> <!-- error[bad-value]: base frames -->
  <character name="Line" position="x"><attribute name="x"/></character> <!-- error[bad-value]: position -->
  <input name="early" buffer="-1t"/> <!-- error[bad-value]: negative -->
</tables>
