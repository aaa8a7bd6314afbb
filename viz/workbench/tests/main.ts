// Run by tests/scripts/studio.sh. With SCREENSHOTS=DIR, the browser's view after each step is kept there.
import { testEdits } from "./edits";
import { tally } from "./harness";
import { testJourney } from "./journey";
import { testReel } from "./reel";
import { testRename } from "./rename";
import { testServer } from "./server";

await testEdits();
await testJourney();
await testServer();
await testRename();
await testReel();
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exit(tally.failed ? 1 : 0);
