/** Each group's facts, as bytes. As objects, a large log's would keep the collector busier than the rules. */
import type { Fact } from '../../model/facts';
import type { FactStore } from '../evidence/collector';
import { PackedLines } from './packed-lines';
import { addRow, REASONS, ROW_BYTES, sharedReason, Unpacked, type PackedGroup, type Page } from './packed-row';

const LARGEST_PAGE = 1024 * ROW_BYTES;

/** Rows that follow one another in a page. */
interface Run {
  page: Page;
  from: number;
  to: number;
}

/** Makes a store for each group. The text of their lines is kept apart, so that the rules read rows that lie close. */
export function packedStores(): (group: string) => PackedFacts {
  const lines = new PackedLines();
  return (group) => new PackedFacts(group, lines);
}

export class PackedFacts implements FactStore {
  readonly packed: PackedGroup;
  /** In its own pages, and in those of the second thread. */
  private readonly runs: Run[] = [];

  constructor(
    group: string,
    private readonly lines: PackedLines,
  ) {
    this.packed = { group, pages: [], members: [], reasons: REASONS, details: [], lines: lines.pages };
  }

  push(fact: Fact): void {
    if (fact instanceof Unpacked) return this.keep(fact.page, fact.row);
    const page = this.pageWithRoom();
    this.keep(page, page.used);
    addRow(page, fact, this.lines);
  }

  slice(): Fact[] {
    const facts = new Array<Fact>(this.runs.reduce((bytes, { from, to }) => bytes + to - from, 0) / ROW_BYTES);
    let n = 0;
    for (const { page, from, to } of this.runs) {
      for (let row = from; row < to; row += ROW_BYTES) facts[n++] = new Unpacked(page, row);
    }
    return facts;
  }

  private keep(page: Page, row: number): void {
    const last = this.runs[this.runs.length - 1];
    if (last?.page === page && last.to === row) last.to += ROW_BYTES;
    else this.runs.push({ page, from: row, to: row + ROW_BYTES });
  }

  private pageWithRoom(): Page {
    const { pages } = this.packed;
    const last = pages[pages.length - 1];
    if (last && last.used < last.view.byteLength) return last;
    const bytes = Buffer.allocUnsafe(Math.min(last ? 2 * last.used : 4 * ROW_BYTES, LARGEST_PAGE));
    const page = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), used: 0, owner: this.packed };
    pages.push(page);
    return page;
  }
}

/** The memory that can move to another thread. A small page is part of Node's own buffer, so it must be copied. */
export function buffersOf(groups: PackedGroup[]): ArrayBuffer[] {
  const views = [...groups.flatMap(({ pages }) => pages.map(({ view }) => view)), ...(groups[0]?.lines ?? [])];
  return views.filter((view) => view.byteLength === view.buffer.byteLength).map(({ buffer }) => buffer as ArrayBuffer);
}

/** Calls back with each fact of a group that another thread packed. */
export function eachFactOf(packed: PackedGroup, onFact: (fact: Fact) => void): void {
  packed.reasons = packed.reasons.map(sharedReason);
  for (const page of packed.pages) {
    for (let row = 0; row < page.used; row += ROW_BYTES) onFact(new Unpacked(page, row));
  }
}
