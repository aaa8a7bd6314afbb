<!DOCTYPE tables [<!ENTITY big "text">]> <!-- error[doctype]: DOCTYPE -->
<tables version="1"/>
