// Each pane's module attaches itself to the page as it is loaded.
import "./breaks";
import "./canvas";
import "./inspector";
import "./problems";
import "./shell";
import "./why";
import { lookAtDisk } from "./documents";
import { attempt, fill, part, sentence } from "./dom";
import { ask } from "./server";
import { openFile } from "./session";
import { counted } from "./signal";
import { vocabulary } from "./tables";

const DISK_MILLISECONDS = 1000;

async function watchDisk(): Promise<void> {
    fill(part("offline"), await lookAtDisk().then(() => "", sentence));
    setTimeout(() => void watchDisk(), DISK_MILLISECONDS);
}

attempt(() =>
    counted(async () => {
        vocabulary.push(...(await ask("vocabulary", {})).forms);
        const first = await lookAtDisk();
        void watchDisk();
        await openFile(first);
    }),
);
