<tables version="1">
  <character name="Unit">
  </state> <!-- error[xml]: character -->
</tables>
