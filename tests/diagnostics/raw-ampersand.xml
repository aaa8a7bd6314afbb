<tables version="1">
  <const name="both" value="true && false"/> <!-- error[xml]: and -->
</tables>
