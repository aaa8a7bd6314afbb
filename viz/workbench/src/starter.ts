// What an empty file can begin with.
import { docs } from "./documents";
import { button, emptyState } from "./dom";
import { sources } from "./tables";

const STARTER = `<tables version="1">
  <input name="jump" tags="Order"/>

  <character name="Hero" initial="Standing">
    <attribute name="jumps"/>

    <state name="Standing">
      <on input="jump" push="Jumping"/>
    </state>
    <state name="Jumping" duration="30t" blocks="Order">
      <on after="12t"><add var="jumps" value="1"/></on>
    </state>
  </character>
</tables>
`;

/** Undefined unless the tables are a blank file. */
export function starterOffer(): HTMLElement | undefined {
    const doc = docs.get(sources.main);
    if (!doc?.writable || doc.text.trim()) return undefined;
    const start = () => doc.edit([{ from: 0, to: 0, insert: STARTER }]);
    return emptyState(
        "This file is empty",
        "Type your tables, or begin with a small character.",
        button("Add an example", start, { class: "primary" }),
    );
}
