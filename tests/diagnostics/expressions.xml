<tables version="1">
  <const name="a" value="1 +"/> <!-- error[syntax]: expected -->
  <const name="b" value="(1"/> <!-- error[syntax]: ) -->
  <const name="c" value="'open"/> <!-- error[syntax]: ' -->
  <const name="d" value="1 lt 2 lt 3"/> <!-- error[syntax]: and -->
  <const name="e" value="true || false"/> <!-- error[syntax]: or -->
  <const name="f" value="true &amp;&amp; false"/> <!-- error[syntax]: and -->
  <const name="g" value="1 = 1"/> <!-- error[syntax]: == -->
  <const name="h" value="0.00001"/> <!-- error[bad-number]: four -->
  <const name="i" value="99999999999999999999"/> <!-- error[bad-number]: large -->
  <const name="j" value="3sec"/> <!-- error[bad-number]: sec -->
  <const name="k" value="1s + 1"/> <!-- error[type]: time -->
  <const name="l" value="1s * 1s"/> <!-- error[type]: time -->
  <const name="m" value="1 / 1s"/> <!-- error[type]: time -->
  <const name="n" value="'a' lt 'b'"/> <!-- error[type]: text -->
  <const name="o" value="not 1"/> <!-- error[type]: bool -->
  <const name="p" value="if(true, 1, 'a')"/> <!-- error[type]: text -->
  <const name="q" value="abs(1, 2)"/> <!-- error[arguments]: abs -->
  <const name="r" value="flor(1)"/> <!-- error[unknown-name]: floor -->
  <const name="s" value="1 / 0"/> <!-- error[not-constant]: zero -->
  <const name="u" value="now"/> <!-- error[not-here]: now -->
  <const name="v" values="1 2s"/> <!-- error[type]: time -->
  <const name="w" type="nubmer" value="1"/> <!-- error[unknown-name]: number -->
  <const name="quiet" value="a + b + k + w"/>
  <const name="long" value="1 +
    missing"/> <!-- error[unknown-name]: missing -->
</tables>
