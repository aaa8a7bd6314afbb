/** A value that tells its listeners whenever it is set. */
export class Signal<T> {
    private readonly listeners: (() => void)[] = [];
    constructor(public value: T) {}

    set(value: T): void {
        this.value = value;
        for (const listener of this.listeners) listener();
    }

    listen(listener: () => void): void {
        this.listeners.push(listener);
    }
}

/** Calls `listener` now, and whenever one of the signals is set. */
export function follow(signals: Pick<Signal<unknown>, "listen">[], listener: () => void): void {
    for (const signal of signals) signal.listen(listener);
    listener();
}

/** How many pieces of work are under way or put off. At 0 the page shows all that it knows. */
export const pending = new Signal(0);

export async function counted<T>(work: () => Promise<T>): Promise<T> {
    pending.set(pending.value + 1);
    try {
        return await work();
    } finally {
        pending.set(pending.value - 1);
    }
}

/** Calls `redraw` only when `summary` has changed, so that controls last while the world runs. */
export function whenChanged(summary: () => unknown[], redraw: () => void): () => void {
    let last = "";
    return () => {
        const now = JSON.stringify(summary());
        if (now !== last) redraw();
        last = now;
    };
}

/** Never runs `work` twice at once: calls that come meanwhile become one more run. */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
    let running: Promise<void> | undefined;
    let again = false;
    const run = async () => {
        try {
            while (again) {
                again = false;
                await work();
            }
        } finally {
            running = undefined;
        }
    };
    return () => {
        again = true;
        return (running ??= counted(run));
    };
}

export function debounce(milliseconds: number, work: () => void): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    return () => {
        if (timer === undefined) pending.set(pending.value + 1);
        clearTimeout(timer);
        timer = setTimeout(() => {
            timer = undefined;
            try {
                work();
            } finally {
                pending.set(pending.value - 1);
            }
        }, milliseconds);
    };
}
