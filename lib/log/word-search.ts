/** Finds several words in one pass over some bytes. `Buffer.indexOf` needs a pass for each, which takes twice as long. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../package-root';

/** What word-search.wat exports. */
interface Kernel {
  memory: { buffer: ArrayBuffer };
  findPairs(at: number, end: number, out: number): number;
}

/** TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object) => { exports: Kernel };
};

const SLOTS = 16;
/** The bytes are searched a window at a time. The kernel's memory has room for a hit at every one. */
const WINDOW_BYTES = 32 * 1024;
const WINDOW_AT = 64;
const HITS_AT = WINDOW_AT + WINDOW_BYTES + 64;

export class WordSearch {
  private readonly kernel = new WebAssembly.Instance(
    new WebAssembly.Module(readFileSync(join(PACKAGE_ROOT, 'dist/bin/word-search.wasm'))),
  ).exports;
  private readonly memory = new Uint8Array(this.kernel.memory.buffer);
  private readonly hits = new Int32Array(this.kernel.memory.buffer, HITS_AT, WINDOW_BYTES);
  private readonly bySlot: Buffer[] = [];

  /** Each word has two bytes or more. No two may start with bytes whose low four bits are the same. */
  constructor(words: string[]) {
    // A byte that belongs to another slot matches nothing.
    for (let slot = 0; slot < SLOTS; slot++) this.memory[slot] = slot + 1;
    for (const word of words.map((text) => Buffer.from(text))) {
      const slot = word[0]! % SLOTS;
      if (this.bySlot[slot]) throw new Error(`"${word}" needs the slot of "${this.bySlot[slot]}". Start it elsewhere.`);
      this.bySlot[slot] = word;
      this.memory[slot] = word[0]!;
      this.memory[SLOTS + slot] = word[1]!;
    }
  }

  /** Calls back with each place where a word starts, in order. */
  each(bytes: Buffer, onWord: (at: number) => void): void {
    for (let from = 0; from < bytes.length; from += WINDOW_BYTES) {
      // With one byte more, for a pair that lies across two windows.
      const window = bytes.subarray(from, from + WINDOW_BYTES + 1);
      this.memory.set(window, WINDOW_AT);
      const end = this.kernel.findPairs(WINDOW_AT, WINDOW_AT + Math.min(window.length, WINDOW_BYTES), HITS_AT);
      for (let n = 0; n < (end - HITS_AT) / 4; n++) {
        const at = from + this.hits[n]! - WINDOW_AT;
        if (at < bytes.length && holdsAt(bytes, at, this.bySlot[bytes[at]! % SLOTS]!)) onWord(at);
      }
    }
  }
}

function holdsAt(bytes: Buffer, at: number, word: Buffer): boolean {
  if (at + word.length > bytes.length) return false;
  for (let i = 0; i < word.length; i++) if (bytes[at + i] !== word[i]) return false;
  return true;
}
