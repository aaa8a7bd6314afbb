// node main.mjs MODULE.wasm FILE: main.c for WebAssembly. The module is given no imports, so it cannot need any.
import { readFileSync, writeFileSync } from 'node:fs';

const { exports: contest } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
const bytes = (start, size) => Buffer.from(contest.memory.buffer, start, size);
const hex = (value) => BigInt.asUintN(64, value).toString(16).padStart(16, '0');

const error = contest.contest_play();
if (error) throw new Error(bytes(error).toString('utf8', 0, bytes(error).indexOf(0)));
console.log(`state ${hex(contest.contest_hash())}`);
console.log(`events ${contest.contest_event_count()} ${hex(contest.contest_event_hash())}`);
writeFileSync(process.argv[3], bytes(contest.contest_save(), contest.contest_save_size()));
