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
        return (running ??= run());
    };
}

export function debounce(milliseconds: number, work: () => void): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    return () => {
        clearTimeout(timer);
        timer = setTimeout(work, milliseconds);
    };
}
