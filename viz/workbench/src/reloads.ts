// Tells that an edit was reloaded into the world, and offers to play everything again on it.
import { button, choice, fill, html, part } from "./dom";
import { editing, replayAll, script, view } from "./play";
import { follow, whenChanged } from "./signal";

const MODES = ["Edits reload here", "Edits replay all"];

export function editModeChoice(): HTMLElement {
    const select = choice(MODES, MODES[0], {
        "aria-label": "What an edit does",
        title: "Reload an edit into the world at this tick, or play everything again from tick 0",
    });
    select.onchange = () => {
        editing.replays = select.selectedIndex > 0;
        select.blur();
        if (editing.replays) replayAll();
    };
    return select;
}

function draw(): void {
    const tick = script.value?.reloads.at(-1),
        losses = view.value?.losses ?? [];
    fill(
        part("time-note"),
        tick !== undefined && [
            html(
                "span",
                "grow",
                `Edit reloaded after tick ${(tick - 1).toLocaleString()}. Earlier ticks stay as they were played.`,
                losses.length > 0 && html("b", {}, ` In the reload, ${losses.join("; ")}.`),
            ),
            button("Replay all", replayAll, { title: "Play again from tick 0 on the tables as they are now (R)" }),
        ],
    );
}

follow(
    [script, view],
    whenChanged(() => [script.value?.reloads, view.value?.losses], draw),
);
