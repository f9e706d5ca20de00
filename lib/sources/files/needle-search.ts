/**
 * Finds many needles in one pass, at a cost that hardly grows with their number.
 *
 * It reads eight bytes, steps ahead, and reads eight more. The step is so short that one read falls wholly inside any
 * needle. So only a read that equals some needle's piece of eight bytes needs a closer look.
 */

const PIECE = 8;
const TABLE_BITS = 16;
/** Enough of a log to show which pieces are common in it. */
export const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_STEP = 7;

/** It sets the step, so a shorter one would slow the search for all. */
export const MIN_NEEDLE_LENGTH = 13;
const STEP = MIN_NEEDLE_LENGTH - PIECE + 1;

interface Piece {
  needle: number;
  /** Where the piece is in its needle. */
  offset: number;
  bytes: DataView;
}

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A hash of the piece at a place. */
function slotAt(view: DataView, at: number): number {
  return Math.imul(view.getInt32(at, true) ^ (view.getInt32(at + 4, true) << 1), 0x9e3779b1) >>> (32 - TABLE_BITS);
}

export class NeedleSearch {
  /** By a piece's slot: its place in `pieces`, where 0 stands for none. */
  private readonly table = new Uint16Array(2 ** TABLE_BITS);
  private readonly pieces: Piece[][] = [[]];

  /** @param sample Bytes like those to be searched. It changes only how quick the search is. */
  constructor(needles: readonly string[], sample: Buffer = Buffer.alloc(0)) {
    const short = needles.find(({ length }) => length < MIN_NEEDLE_LENGTH);
    if (short !== undefined) throw new Error(`The needle "${short}" has fewer than ${MIN_NEEDLE_LENGTH} characters.`);
    const counts = piecesIn(sample.subarray(0, SAMPLE_BYTES));
    for (const [needle, bytes] of needles.map((text) => viewOf(Buffer.from(text))).entries()) {
      const first = rarestRun(bytes, counts);
      for (let offset = first; offset < first + STEP; offset++) {
        const slot = slotAt(bytes, offset);
        this.table[slot] ||= this.pieces.push([]) - 1;
        this.pieces[this.table[slot]]!.push({ needle, offset, bytes });
      }
    }
  }

  /** Calls back with each needle's place in the list and in the bytes. The callback says from where to search on. */
  each(bytes: Buffer, onNeedle: (needle: number, at: number) => number): void {
    const [view, last] = [viewOf(bytes), bytes.length - PIECE];
    for (let from = 0, read = STEP - 1; read <= last; read += STEP) {
      read = skipMisses(view, this.table, read, last);
      for (const piece of this.pieces[this.table[slotAt(view, read)]!]!) {
        const at = read - piece.offset;
        if (at < from || !holdsAt(view, at, piece.bytes)) continue;
        from = onNeedle(piece.needle, at);
        read = from - 1;
        break;
      }
    }
  }
}

/** Steps on to the first read that is in the table, or to near the last. Four reads a turn take a third less time. */
function skipMisses(view: DataView, table: Uint16Array, read: number, last: number): number {
  for (; read + 4 * STEP <= last; read += 4 * STEP) {
    const first = table[slotAt(view, read)]!;
    const second = table[slotAt(view, read + STEP)]!;
    const third = table[slotAt(view, read + 2 * STEP)]!;
    const fourth = table[slotAt(view, read + 3 * STEP)]!;
    if (first | second | third | fourth) return read + STEP * (first ? 0 : second ? 1 : third ? 2 : 3);
  }
  return read;
}

/** How often each slot's pieces occur. */
function piecesIn(bytes: Buffer): Uint32Array {
  const counts = new Uint32Array(2 ** TABLE_BITS);
  const view = viewOf(bytes);
  for (let at = 0; at + PIECE <= bytes.length; at += SAMPLE_STEP) counts[slotAt(view, at)]!++;
  return counts;
}

/** Any run of pieces as long as the step finds a needle. A common word, such as "partition", is best left out of it. */
function rarestRun(needle: DataView, counts: Uint32Array): number {
  const countAt = (offset: number): number => counts[slotAt(needle, offset)]!;
  let [best, change, leastChange] = [0, 0, 0];
  for (let first = 1; first + STEP - 1 + PIECE <= needle.byteLength; first++) {
    change += countAt(first + STEP - 1) - countAt(first - 1);
    if (change < leastChange) [best, leastChange] = [first, change];
  }
  return best;
}

/** Compares four bytes at a time. The first four may overlap the next. */
function holdsAt(text: DataView, at: number, needle: DataView): boolean {
  const length = needle.byteLength;
  if (at + length > text.byteLength || text.getInt32(at) !== needle.getInt32(0)) return false;
  for (let i = length - 4; i > 0; i -= 4) if (text.getInt32(at + i) !== needle.getInt32(i)) return false;
  return true;
}
