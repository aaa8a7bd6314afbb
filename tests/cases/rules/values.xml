<tables version="1">
  <!-- Operands are attributes, so that nothing is worked out while the tables are built. -->
  <const name="ranks" values="80 120 160"/>
  <enum name="School" values="physical magic"/>
  <query name="sight" type="bool"><param name="range"/></query>
  <query name="height"/>
  <input name="sums"/> <input name="rounding"/> <input name="angles"/> <input name="lazy"/> <input name="ask"/> <input name="roll"/>
  <input name="read"><param name="at"/></input>
  <input name="write"><param name="at"/></input>
  <input name="rest"/>
  <character name="Abacus">
    <attribute name="one" value="1"/> <attribute name="zero"/> <attribute name="huge" value="900000000000000"/>
    <attribute name="p"/> <attribute name="q"/> <attribute name="r"/> <attribute name="s"/> <attribute name="u"/>
    <attribute name="yes" type="bool"/> <attribute name="word" type="text"/> <attribute name="school" type="School"/>
    <attribute name="spell" type="state"/> <attribute name="friend" type="entity"/> <attribute name="pause" type="time"/>
    <attribute name="bag" size="2"/>
    <attribute name="late" value="early * 2"/> <attribute name="early" value="3"/>
    <attribute name="capped" value="50" max="early"/>
    <attribute name="crossed" value="5" min="early + 4" max="early"/>
    <on input="sums">
      <set var="p" value="-2 * one / 3"/> <set var="q" value="huge * huge + -huge * huge"/>
      <set var="r" value="mod(-7 * one, 3)"/> <set var="s" value="mod(7 * one, -3)"/> <set var="u" value="huge * 0.0001 / huge"/>
      <set var="yes" value="not one == 2 and one == 1 or one == 2 and false"/>
    </on>
    <on input="rounding">
      <set var="p" value="round(-2.5 * one)"/> <set var="q" value="floor(-0.1 * one)"/> <set var="r" value="ceil(-1.9 * one)"/>
      <set var="s" value="sqrt(-one)"/> <set var="u" value="sqrt(2 * one)"/>
    </on>
    <on input="angles">
      <set var="p" value="sin(30 * one)"/> <set var="q" value="cos(-540 * one)"/>
      <set var="r" value="atan2(one, -one)"/> <set var="s" value="atan2(zero, -one)"/>
    </on>
    <on input="lazy">
      <set var="p" value="if(zero == 0, 4, one / zero)"/>
      <set var="yes" value="(zero == 0 or one / zero gt 1) and not (zero != 0 and one / zero gt 1)"/>
    </on>
    <on input="rest"><set var="p" value="mod(one, zero) + 2"/></on>
    <on input="read"><set var="p" value="ranks[input.at]"/></on>
    <on input="write"><clear var="bag"/><append var="bag" value="1"/><set var="bag[input.at]" value="9"/><set var="p" value="bag[0] * 10 + count(bag)"/></on>
    <on input="ask"><set var="yes" value="sight(4) and not sight(6)"/><set var="p" value="height() + 1"/></on>
    <on input="roll"><set var="p" value="random(6)"/><set var="yes" value="chance(1%)"/><set var="q" value="random(one) + if(chance(zero), 1, 0) + if(chance(one), 2, 0)"/></on>
  </character>
</tables>
