/** A coordinator logs every generation, and each step of each. So the numbers show whether its log is whole. */
import type { Fact, FactType } from '../model/facts';
import { anyBetween, type Timed } from '../model/series';

export interface Break {
  /** `missing`: lines between the two are not in the input. `backward`: the two cannot belong to one history. */
  kind: 'missing' | 'backward';
  before: Fact;
  after: Fact;
}

/** How much each kind of fact raises the generation. The start of a rebalance gives the old one. */
const STEPS: Partial<Record<FactType, number>> = { preparing: 0, stabilized: 1, emptied: 1, assigned: 0, bumped: 1 };

/** After these, the next generation need not follow on: the coordinator goes back to the last one that it stored. */
const RESETS = new Set<FactType>(['loaded', 'unloaded', 'store-failed']);

/** Not every version logs the bump of the epoch that one of these causes. */
const DEPARTURES = new Set<FactType>(['left', 'expired', 'evicted']);
/** Nor every bump that follows from a regular expression or a change of protocol. */
const UNLOGGED_EPOCHS = 2;

/** @param resets When a coordinator failed a write, took over, stopped or started. */
export function breaksIn(facts: Fact[], resets: Timed[][]): Break[] {
  const breaks: Break[] = [];
  let before: Fact | undefined;
  let departures = 0;
  for (const after of facts) {
    if (RESETS.has(after.type)) before = undefined;
    if (DEPARTURES.has(after.type)) departures++;
    if (after.source !== 'broker-log' || after.generation === undefined || !(after.type in STEPS)) continue;
    const kind = before && kindOfBreak(before, after, departures);
    if (kind && !resets.some((events) => anyBetween(events, before!.at, after.at)))
      breaks.push({ kind, before: before!, after });
    before = after;
    departures = 0;
  }
  return breaks;
}

function kindOfBreak(before: Fact, after: Fact, departures: number): Break['kind'] | undefined {
  const rise = after.generation! - before.generation!;
  // An empty group is deleted after a while, and starts again from nothing.
  if (after.generation! <= (after.type === 'bumped' ? 2 : 0) && before.type !== 'preparing') return undefined;
  // A KIP-848 group's assignment can come after the next bump.
  if (after.type === 'assigned' && before.type !== 'preparing' && before.type !== 'stabilized') return undefined;
  if (rise < 0) return 'backward';
  if (after.type === 'bumped') return rise > 1 + departures + UNLOGGED_EPOCHS ? 'missing' : undefined;
  const endsRebalance = STEPS[after.type] === 1;
  return rise !== STEPS[after.type] || endsRebalance !== (before.type === 'preparing') ? 'missing' : undefined;
}
