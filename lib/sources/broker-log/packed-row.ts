/** One fact as a row of bytes, and back. */
import { COORDINATORS, FACT_TYPES, SOURCE_KINDS, TRIGGERS } from '../../model/facts';
import type { CoordinatorKind, Detail, Fact, FactType, Reason, SourceKind, Trigger } from '../../model/facts';
import { ownCopy } from '../files/own-copy';
import { lineAt, type PackedLines } from './packed-lines';

/** Most lines are of these types, which are never shown as evidence. Their text is dropped. */
const UNQUOTED = new Set<FactType>([
  'stabilized',
  'assigned',
  'emptied',
  'joined',
  'abandoned-join',
  'reloaded',
  'present',
]);

/** Where each field is in a row. The time comes first. It and the place of the line take 8 bytes each. */
const ROW = {
  type: 8,
  trigger: 9,
  member: 10,
  reason: 14,
  detail: 18,
  broker: 22,
  partition: 26,
  generation: 30,
  size: 34,
  source: 38,
  coordinator: 39,
  line: 40,
};
export const ROW_BYTES = 48;
const ABSENT = -1;

/** Lines about one member come close together, so looking this far back saves most copies. */
const RECENT = 8;

/** Each reason once, so that equal ones are the same object. There are only a few kinds and profiles. */
export const REASONS: Reason[] = [];

export interface Page {
  view: DataView;
  used: number;
  owner: PackedGroup;
}

/** One group's rows. It is plain data, so that it can pass between threads. */
export interface PackedGroup {
  group: string;
  pages: Page[];
  /** Rows refer to these by their places. */
  members: string[];
  reasons: Reason[];
  details: Detail[];
  lines: Uint8Array[];
}

export function addRow(page: Page, fact: Fact, lines: PackedLines): void {
  const { view, used: row, owner } = page;
  view.setFloat64(row, fact.at);
  view.setInt8(row + ROW.type, FACT_TYPES.indexOf(fact.type));
  view.setInt8(row + ROW.trigger, fact.trigger ? TRIGGERS.indexOf(fact.trigger) : ABSENT);
  view.setInt8(row + ROW.source, SOURCE_KINDS.indexOf(fact.source));
  view.setInt8(row + ROW.coordinator, fact.coordinator ? COORDINATORS.indexOf(fact.coordinator) : ABSENT);
  view.setInt32(row + ROW.member, placeIn(owner.members, fact.member));
  view.setInt32(row + ROW.reason, fact.reason ? placeOfReason(fact.reason) : ABSENT);
  view.setInt32(row + ROW.detail, placeOfDetail(owner.details, fact.detail));
  view.setInt32(row + ROW.broker, fact.broker ?? ABSENT);
  view.setInt32(row + ROW.partition, fact.partition ?? ABSENT);
  view.setInt32(row + ROW.generation, fact.generation ?? ABSENT);
  view.setInt32(row + ROW.size, fact.size ?? ABSENT);
  view.setFloat64(row + ROW.line, UNQUOTED.has(fact.type) ? ABSENT : lines.add(fact.line));
  page.used += ROW_BYTES;
}

/** A view of one row. Few lines are ever shown, and a group can have a million facts, so it copies out little. */
export class Unpacked implements Fact {
  declare readonly type: FactType;
  declare readonly at: number;
  declare readonly page: Page;
  declare readonly row: number;

  constructor(page: Page, row: number) {
    this.page = page;
    this.row = row;
    this.at = page.view.getFloat64(row);
    this.type = FACT_TYPES[page.view.getInt8(row + ROW.type)]!;
  }

  get group(): string {
    return this.page.owner.group;
  }
  get source(): SourceKind {
    return SOURCE_KINDS[this.page.view.getInt8(this.row + ROW.source)]!;
  }
  get coordinator(): CoordinatorKind | undefined {
    return entry(COORDINATORS, this.page.view.getInt8(this.row + ROW.coordinator));
  }
  get trigger(): Trigger | undefined {
    return entry(TRIGGERS, this.page.view.getInt8(this.row + ROW.trigger));
  }
  get member(): string | undefined {
    return entry(this.page.owner.members, this.number(ROW.member));
  }
  get reason(): Reason | undefined {
    return entry(this.page.owner.reasons, this.number(ROW.reason));
  }
  get detail(): Detail | undefined {
    return entry(this.page.owner.details, this.number(ROW.detail));
  }
  get broker(): number | undefined {
    return present(this.number(ROW.broker));
  }
  get partition(): number | undefined {
    return present(this.number(ROW.partition));
  }
  get generation(): number | undefined {
    return present(this.number(ROW.generation));
  }
  get size(): number | undefined {
    return present(this.number(ROW.size));
  }

  get line(): string {
    const place = this.page.view.getFloat64(this.row + ROW.line);
    return place === ABSENT ? '' : lineAt(this.page.owner.lines, place);
  }

  private number(field: number): number {
    return this.page.view.getInt32(this.row + field);
  }
}

const present = (value: number): number | undefined => (value === ABSENT ? undefined : value);
const entry = <T>(list: readonly T[], place: number): T | undefined => (place === ABSENT ? undefined : list[place]);

function placeIn(texts: string[], text: string | undefined): number {
  if (text === undefined) return ABSENT;
  const last = text.charCodeAt(text.length - 1);
  for (let place = texts.length - 1; place >= Math.max(0, texts.length - RECENT); place--) {
    // Comparing whole strings is slow, and member ids differ at their ends.
    if (texts[place]!.charCodeAt(text.length - 1) === last && texts[place] === text) return place;
  }
  return texts.push(ownCopy(text)) - 1;
}

function placeOfReason(reason: Reason): number {
  const place = REASONS.findIndex(({ kind, profile }) => kind === reason.kind && profile === reason.profile);
  return place >= 0 ? place : REASONS.push(reason) - 1;
}

export const sharedReason = (reason: Reason): Reason => REASONS[placeOfReason(reason)]!;

function placeOfDetail(details: Detail[], detail: Detail | undefined): number {
  if (!detail) return ABSENT;
  for (let place = details.length - 1; place >= Math.max(0, details.length - RECENT); place--) {
    if (isSame(details[place]!, detail)) return place;
  }
  return details.push(JSON.parse(JSON.stringify(detail))) - 1;
}

function isSame(a: Detail, b: Detail): boolean {
  let key: keyof Detail;
  for (key in a) if (!(key in b)) return false;
  for (key in b) if (a[key] !== b[key]) return false;
  return true;
}
