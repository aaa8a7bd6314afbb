// Run by tests/scripts/studio.sh. With SCREENSHOTS=DIR, the browser's view after each step is kept there.
import { testEdits } from "./edits";
import { tally } from "./harness";
import { testJourney } from "./journey";
import { testServer } from "./server";

await testEdits();
await testJourney();
await testServer();
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exit(tally.failed ? 1 : 0);
