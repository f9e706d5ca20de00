/** Turns one problem into a diagnosis. */
import { assignorOf, profilesOf, settingsOf } from '../detection/configurations';
import type { GroupFacts } from '../model/evidence';
import { SOURCE_KINDS, type Reason, type SourceKind } from '../model/facts';
import type { History, Rebalance } from '../detection/history';
import type { Membership } from '../detection/membership';
import type { Problem } from '../detection/rule';
import { between, countThrough, most, picked } from '../model/series';
import { MINUTE, SECOND, iso } from '../model/time';
import type { Occurrence } from '../detection/occurrence';
import { quoted } from '../model/quoted';
import type { CauseContext, Explanation } from '../causes/cause';
import { CAUSES } from '../causes/registry';
import { endedBy } from '../causes/memberships';
import type { Diagnosis, Kind, Measurements, Suspect } from '../model/finding';
import { assignmentWith, withoutCounter } from '../clients/traits';
import { pausesOf, severityOf } from './harm';
import { suspectsOf } from './suspects';
import { chooseCause } from '../causes/choose-cause';

/** A loop may still be going on until its next occurrence is clearly overdue. */
export const ONGOING = {
  /** One occurrence can be late or be skipped. */
  periods: 2,
  /** A fast loop pauses for a session when a member dies. */
  slack: MINUTE,
};

const MAX_CLUES = 8;

/** @param memberships Those around the problem, for its timeline. */
export function describe(
  { group, groupUnknown }: GroupFacts,
  problem: Problem,
  memberships: Membership[],
  context: CauseContext,
): Diagnosis {
  const { history, now } = context;
  const explanation = chooseCause(problem.occurrences, context);
  const kind = CAUSES[explanation.cause].kind ?? kindOf(problem.occurrences);
  // A consumer that is refused starts no rebalance.
  const candidates = kind === 'refused' ? [] : history.rebalances;
  // An eviction or an expiry ends a rebalance that began before it.
  const first = candidates[countThrough(candidates, problem.from) - 1];
  const from = first && (first.joinedAt ?? first.at) >= problem.from - SECOND ? first.at : problem.from;
  const rebalances = between(candidates, from, problem.to + SECOND / 10);
  const to = Math.max(problem.to, rebalances.at(-1)?.endedAt ?? from);

  const classic = rebalances.length > 0 && rebalances.at(-1)!.start.type === 'preparing';
  const pauses = classic ? pausesOf(rebalances, history, to) : [];
  const timed =
    classic && rebalances.some((rebalance) => rebalance.joinedAt !== undefined || rebalance === history.waiting);
  const members = most(between(history.sizes, from, to).map(({ size }) => size!));
  const suspects = suspectsOf(explanation.blamed, history, members);
  const harm = {
    kind,
    cause: explanation.cause,
    periodMs: periodOf(problem.occurrences),
    notConsumingMs: timed ? pauses.reduce((sum, pause) => sum + pause.to - pause.from, 0) : undefined,
  };
  const waiting = problem.occurrences.some(
    (occurrence) => 'rebalance' in occurrence && occurrence.rebalance.joinedAt === undefined,
  );
  const keptOut = kind === 'refused' && !joinedSince(to, suspects, history);
  const assignor = assignorOf(history, to);
  const clues = cluesOf(suspects, memberships, rebalances, history);

  return {
    group,
    groupUnknown,
    ...harm,
    variant: explanation.variant,
    confidence: explanation.confidence,
    severity: severityOf({ ...harm, variant: explanation.variant }, to - from),
    summary: explanation.summary,
    alternative: explanation.alternative,
    suspects,
    startedAt: iso(from),
    detectedAt: iso(problem.detectedAt),
    lastSeenAt: iso(to),
    ongoing:
      waiting || keptOut || (kind !== 'stuck' && now - to <= ONGOING.slack + ONGOING.periods * (harm.periodMs ?? 0)),
    rebalances: rebalances.length,
    evidence: evidenceOf(explanation),
    sources: sourcesOf(problem, rebalances, history),
    protocol: classic ? 'classic' : history.protocol,
    measured: {
      longestWaitMs: most(picked(rebalances, ({ at, joinedAt }) => (joinedAt ? joinedAt - at : undefined))),
      ...explanation.measured,
      members,
      assignor,
      assignment: assignmentOf(clues.reasons, assignor ?? clues.assignors?.[0], classic),
      coordinator: history.coordinator.kind,
    },
    settings: settingsOf(history, suspects[0]?.client, to),
    clues,
    coordinator: {
      broker: (rebalances.at(-1)?.start ?? history.coordinator).broker,
      partition: history.coordinator.partition,
    },
    timeline: {
      memberships: memberships.map(({ client, memberId, from, to, ending }) => ({
        client,
        memberId,
        from,
        to,
        ending,
      })),
      acts: picked(explanation.blamed, ({ client, at }) => (at === undefined ? undefined : { client, at })),
      rebalances: rebalances.map(({ at }) => at),
      pauses,
    },
  };
}

function sourcesOf({ occurrences }: Problem, rebalances: Rebalance[], { configurations }: History): SourceKind[] {
  const sources = new Set(configurations.map(({ source }) => source));
  for (const { fact } of occurrences) sources.add(fact.source);
  for (const { start } of rebalances) sources.add(start.source);
  return SOURCE_KINDS.filter((kind) => sources.has(kind));
}

/** A refused consumer often stops trying. Its problem is over only when it has joined. */
function joinedSince(at: number, suspects: Suspect[], { memberships }: History): boolean {
  const refused = new Set(suspects.map(({ client }) => withoutCounter(client)));
  return memberships.some(({ client, from = -Infinity }) => from > at && refused.has(withoutCounter(client)));
}

/** A group that stalls a third time is going round in a loop. */
function kindOf(occurrences: Occurrence[]): Kind {
  return occurrences.length <= 2 && occurrences.every(({ type }) => type === 'stall') ? 'stuck' : 'loop';
}

/** The gap between occurrences that half of the problem's time was spent in, so that bursts do not shorten it. */
function periodOf(occurrences: Occurrence[]): number | undefined {
  const gaps = new Float64Array(occurrences.slice(1).map(({ at }, index) => at - occurrences[index]!.at)).sort();
  let left = (occurrences.at(-1)!.at - occurrences[0]!.at) / 2;
  return gaps.find((gap) => (left -= gap) <= 0) || undefined;
}

/** The first occurrence and the last two, a return between them, and whatever else the cause rests on. */
function evidenceOf({ occurrences, evidence = [] }: Explanation & { occurrences: Occurrence[] }): string[] {
  const shown = [occurrences[0]!, ...occurrences.slice(-2)];
  const ended = shown.flatMap((occurrence) => endedBy(occurrence).slice(0, 1));
  const facts = [
    ...shown.map(({ fact }) => fact),
    ...ended.map(({ exit }) => exit),
    ended.at(-2)?.next?.entry,
    ...evidence,
  ];
  return quoted(facts);
}

function cluesOf(
  suspects: Suspect[],
  memberships: Membership[],
  rebalances: Rebalance[],
  history: History,
): Diagnosis['clues'] {
  const few = <T>(texts: (T | undefined)[]): T[] =>
    [...new Set(texts.filter((text) => text !== undefined))].slice(0, MAX_CLUES);
  const recent = memberships.slice(-100);
  const clientIds = few([...suspects, ...recent].map(({ client }) => client));
  const assignors = few(clientIds.map((client) => history.described.get(client)?.assignors));
  const profiles = profilesOf(history);
  return {
    clientIds,
    reasons: few([
      ...recent.map(({ exit }) => exit?.reason),
      ...rebalances.slice(-100).map(({ start }) => start.reason),
    ]),
    assignors: few(assignors.flatMap((list) => list.split(', '))),
    profiles: profiles.length > 0 ? profiles : undefined,
  };
}

/** A group uses the first assignor that all its members list. Only a cooperative one has follow-up rebalances. */
function assignmentOf(reasons: Reason[], preferred: string | undefined, classic: boolean): Measurements['assignment'] {
  if (!classic) return undefined;
  if (reasons.some((reason) => reason.kind === 'revocation')) return 'cooperative';
  return preferred === undefined ? undefined : assignmentWith(preferred);
}
