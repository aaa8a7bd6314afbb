<!-- The textbook pushdown automaton for the words a^n b^n: each "a" pushes a frame, and each "b" pops one.
     suspends="*" leaves only the top frame reading. It uses nothing of the library. -->
<tables version="1">
  <enum name="Verdict" values="undecided accepted rejected"/>

  <input name="a"/>
  <input name="b"/>
  <input name="end_of_word"/>

  <character name="Recogniser" initial="EmptyStack" stack="255" label="a^n b^n" tooltip="Reads words up to n = 254.">
    <attribute name="verdict" type="Verdict"/>
    <attribute name="popping" value="false" note="The finite control: true once a b has been read."/>

    <on input="a b end_of_word" note="No frame has a move for it."><set var="verdict" value="Verdict.rejected"/></on>

    <state name="EmptyStack">
      <on input="a" when="not popping" push="Tally"/>
      <on input="end_of_word" when="verdict != Verdict.rejected"><set var="verdict" value="Verdict.accepted"/></on>
    </state>
    <state name="Tally" suspends="*">
      <on input="a" when="not popping" push="Tally"/>
      <on input="b" pop="true"><set var="popping" value="true"/></on>
    </state>
  </character>
</tables>
