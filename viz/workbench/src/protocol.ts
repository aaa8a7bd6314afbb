// The server's services, and the shapes of their requests and answers.

/** Both numbers count from 1, and a column counts characters. */
export interface Place {
    file: string;
    line: number;
    column: number;
}
export interface Problem extends Partial<Place> {
    severity: "error" | "warning";
    code: string;
    message: string;
    hint?: string;
    endLine?: number;
    endColumn?: number;
}
export interface Form {
    name: string;
    settings: { name: string; required: boolean; choices: string[] }[];
    children: number[];
}

interface Declared {
    id: number;
    name: string;
    label?: string;
    place: Place;
}
export interface Parameter {
    name: string;
    type: string;
    value?: string;
    choices?: string[];
}
export interface Input extends Declared {
    parameters: Parameter[];
    forced: boolean;
    /** The inputs that its pattern names. */
    hears: number[];
}
/** Here and below, -1 is no character and 0 is no state. */
export interface Character extends Declared {
    parent: number;
    heirs: number;
}
export interface State extends Declared {
    path: string;
    fullName: string;
    parent: number;
    top: number;
    character: number;
    home?: string;
}
export interface Transition {
    id: number;
    holder: number;
    character: number;
    inputs: number[];
    place: Place;
    home?: string;
}
export interface Diagram {
    name: string;
    title: string;
    kind: "overview" | "states" | "floor" | "timeline" | "script" | "pattern";
    character: number;
    states: number[];
}
export interface Outline {
    tickRate: number;
    characters: Character[];
    states: State[];
    transitions: Transition[];
    inputs: Input[];
    diagrams: Diagram[];
    words: Record<string, string[]>;
}

/** A point on a track, `at` that tick, which the `text` at `place` decides by being worth `ticks`. */
export interface Grip {
    at: number;
    ticks: number;
    /** What they come to on the track, which is less if its state ends first. */
    shown: number;
    place: Place;
    text: string;
    /** The constant or variable through which it does. */
    name?: string;
    /** The state that inherits this duration, and is to get its own. */
    override?: Place;
}
/** A tick of -1 is decided in play. */
export interface Track {
    kind: "state" | "moment" | "pulses" | "window" | "wait";
    heading: string;
    detail: string;
    state: number;
    transition: number;
    start: number;
    end: number;
    tooLate: boolean;
    /** Of a wait. */
    place: Place | null;
    pulses: number[];
    grips: Grip[];
}
export interface Timeline {
    length: number;
    tracks: Track[];
}

export interface Entity {
    handle: string;
    name: string;
    named: boolean;
    character: number;
}
export interface Frame {
    leaf: number;
    path: string;
    stacks: number;
    base: boolean;
    suspended: boolean;
    timed: boolean;
    left: number;
    duration: number;
    /** In its top-level state. Like the two above, it is known only of a timed frame. */
    elapsed: number;
    variables: [string, string][];
}
export interface Attribute {
    name: string;
    value: string;
    base: string;
    /** Of its maximum, if it is a gauge. */
    share?: number;
    modifiers: { state: string; effect: string; place: Place }[];
}
export interface Cooldown {
    name: string;
    label?: string;
    charges: number;
    most: number;
    left: number;
    time: number;
}
export interface Step {
    kind: string;
    subject: string;
    detail: string;
    transition: number;
    place: Place | null;
    parts?: [text: string, value: string, depth: number][];
}
/** The world after `tick` has run. */
export interface View {
    tick: number;
    hit?: string;
    stop?: string;
    entities: Entity[];
    steps: Step[];
    /** What the last reload could not keep. */
    losses: string[];
    inspection?: { frames: Frame[]; attributes: Attribute[]; cooldowns: Cooldown[] };
}
export interface Series {
    kind: "attribute" | "frame" | "taken" | "untaken" | "waiting" | "action" | "fault";
    name: string;
    varies: boolean;
    /** Tick, value, tick, value and so on. A frame's value is the name of its deepest state, or 0 once it is gone. */
    points: (number | string)[];
}
export interface Breaks {
    states: string[];
    inputs: string[];
    faults: boolean;
}
export interface Script {
    first: number;
    last: number;
    cues: [line: number, tick: number][];
    mistakes: (string | null)[];
    /** The first tick of each later version of the tables. */
    reloads: number[];
}
export interface TestResult {
    path: string;
    proof: boolean;
    failures: { place: Place | null; message: string }[];
}
export interface Finding {
    text: string;
    verdict: "holds" | "fails" | "unknown";
    tick: number;
    witness?: string;
}

/** Unsaved text by path. */
export type Texts = Record<string, string>;
interface Subject {
    path: string;
    texts: Texts;
}
type Nothing = Record<string, never>;
export interface Keyed {
    key?: string;
}
export interface MaybeStale {
    stale?: true;
}

export interface Services {
    files: [{ open: string[] }, { first: string; folder: string; library: string; versions: Record<string, string> }];
    read: [{ path: string }, { text: string; version: string; guessed: boolean }];
    save: [{ path: string; text: string; version: string }, { saved: boolean; version: string }];
    vocabulary: [Nothing, { forms: Form[] }];
    check: [
        Subject,
        { tables: string; diagnostics: Problem[]; sources: Record<string, string | null>; outline?: Outline },
    ];
    diagram: [Subject & { name: string }, { svg?: string; timeline?: Timeline }];
    rename: [Subject & { place: Place; name: string }, { changes: { place: Place; before: string; after: string }[] }];
    load: [
        Subject & { key: string; revision: string; conditions: string[]; reloadAt?: number; replay?: boolean },
        { diagnostics: Problem[]; script?: Script },
    ];
    view: [
        Keyed & { tick: number; entity: string; from?: number; breaks?: Breaks },
        MaybeStale & { reached?: number; view?: View },
    ];
    history: [
        Keyed & { entity: string; from: number; to: number; columns: number },
        MaybeStale & { known: number; whole: boolean; series: Series[] },
    ];
    expectations: [Keyed & { tick: number }, MaybeStale & { offers: { line: string; chosen: boolean }[] }];
    transcribe: [{ path: string; tick: number }, { text: string }];
    test: [{ texts: Texts }, { results: TestResult[]; exercised: Place[] }];
    prove: [Subject, { findings: Finding[]; states: number }];
}
