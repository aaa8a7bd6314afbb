<tables version="1" note="*/ #error note /*">
  <!-- Names that mean something in C or C++, names that differ only in ways that C cannot spell, and texts that try to
       end a string or a comment. -->
  <enum name="enum" values="int default 火 NULL"/>
  <const name="sizeof" value="2" note="ends in a backslash \"/>
  <const name="static" values="1 2"/>
  <function name="return" is="long * sizeof"><param name="long"/></function>
  <query name="extern"><param name="user"/><param name="tables"/></query>
  <input name="switch" label="&quot;); exit(1); /*" icon="C:\new\x" tooltip="100%s %n ??/ ??= &#10;#error tooltip">
    <param name="world"/><param name="entity" value="0"/><param name="arguments" value="0"/><param name="class" value="0"/>
    <param name="sender_" value="0"/><param name="explanation" value="0"/><param name="EOF" value="0"/>
    <param name="linux" value="0"/><param name="PDA_ONE" value="0"/><param name="pda_value" value="0"/><param name="_Bool" value="0"/>
    <param name="INT32_MAX" value="0"/><param name="int64_t" value="0"/><param name="words_tables" value="0"/>
  </input>
  <input name="攻击"><param name="目标" type="enum"/></input>
  <input name="Switch"/>
  <action name="goto"><param name="char" type="text"/><param name="new" value="1"/><param name="event" value="1"/></action>
  <character name="struct" initial="while" note="&lt;script&gt;alert(1)&lt;/script&gt; ??/">
    <attribute name="int"/> <attribute name="生命" value="3"/> <attribute name="run"/>
    <attribute name="char" type="text"/> <attribute name="this" type="enum"/>
    <state name="while" note="*/ oops /* &#13;&#10;#error state">
      <on input="switch" when="input.world
                               gt 0 and char != '*/ \'" note="// \">
        <let name="register" value="return(input.world) + extern(1, 2) + static[1]"/>
        <set var="int" value="register"/>
        <set var="char" value="'&quot;; */ \n %d ??/ 火1'"/>
        <do action="goto" with="char: char"/>
      </on>
      <on input="攻击" push="眩晕"><set var="this" value="input.目标"/><add var="生命" value="-1"/></on>
      <on input="Switch" push="a_b"><push state="a"/></on>
    </state>
    <state name="眩晕" duration="2t"><var name="void"/></state>
    <state name="a_b"/>
    <state name="a"><state name="b"/></state>
  </character>
  <character name="struct_a"><state name="b" allow="unreachable-state"/></character>
</tables>
