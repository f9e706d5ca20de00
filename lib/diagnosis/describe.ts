/** Turns one problem into a diagnosis. */
import type { History, Round } from '../detection/history';
import type { Stay } from '../detection/members';
import type { Problem } from '../detection/problems';
import { between, countThrough, MINUTE, most, picked, SECOND } from '../detection/series';
import type { Turn } from '../detection/signal';
import type { LogEvent } from '../log/event';
import type { Scene, Verdict } from './causes/cause';
import { endedBy } from './causes/stays';
import type { Diagnosis, Kind, Measurements, Suspect } from './finding';
import { pausesOf, severityOf } from './harm';
import { suspectsOf } from './suspects';
import { verdictOf } from './verdict';
import { iso } from './words';

const MAX_EVIDENCE_LENGTH = 2000;
const MAX_CLUES = 8;

/** @param stays The stays around the problem, for its timeline. */
export function describe(group: string, problem: Problem, stays: Stay[], scene: Scene): Diagnosis {
  const { history, now } = scene;
  const verdict = verdictOf(problem.turns, scene);
  // An eviction or an expiry ends a round that began before it.
  const first = history.rounds[countThrough(history.rounds, problem.from) - 1];
  const from = first && (first.joinedAt ?? first.at) >= problem.from - SECOND ? first.at : problem.from;
  const rounds = between(history.rounds, from, problem.to + SECOND / 10);
  const to = Math.max(problem.to, rounds.at(-1)?.endedAt ?? from);

  const classic = rounds.length > 0 && rounds.at(-1)!.start.type === 'preparing';
  const pauses = classic ? pausesOf(rounds, history, to) : [];
  const timed = classic && rounds.some((round) => round.joinedAt !== undefined || round === history.waiting);
  const members = most(between(history.sizes, from, to).map(({ size }) => size!));
  const suspects = suspectsOf(verdict.blamed, history, members);
  const kind = kindOf(verdict.cause, problem.turns);
  const harm = {
    kind,
    cause: verdict.cause,
    periodMs: periodOf(problem.turns),
    notConsumingMs: timed ? pauses.reduce((sum, pause) => sum + pause.to - pause.from, 0) : undefined,
  };
  const waiting = problem.turns.some((turn) => 'round' in turn && turn.round.joinedAt === undefined);
  const clues = cluesOf(suspects, stays, rounds, history);

  return {
    group,
    ...harm,
    variant: verdict.variant,
    confidence: verdict.confidence,
    severity: severityOf(harm, to - from),
    summary: verdict.summary,
    alternative: verdict.alternative,
    suspects,
    startedAt: iso(from),
    detectedAt: iso(problem.detectedAt),
    lastSeenAt: iso(to),
    ongoing: waiting || (kind !== 'stuck' && now - to <= MINUTE + 2 * (harm.periodMs ?? 0)),
    rebalances: rounds.length,
    evidence: evidenceOf(verdict),
    protocol: classic ? 'classic' : history.protocol,
    measured: {
      longestWaitMs: most(picked(rounds, ({ at, joinedAt }) => (joinedAt ? joinedAt - at : undefined))),
      ...verdict.measured,
      members,
      assignment: assignmentOf(clues, classic),
      coordinator: history.coordinator.kind,
    },
    clues,
    coordinator: {
      broker: (rounds.at(-1)?.start ?? history.coordinator).broker,
      partition: history.coordinator.partition,
    },
    timeline: {
      stays: stays.map(({ client, memberId, from, to, ending }) => ({ client, memberId, from, to, ending })),
      acts: picked(verdict.blamed, ({ client, at }) => (at === undefined ? undefined : { client, at })),
      rebalances: rounds.map(({ at }) => at),
      pauses,
    },
  };
}

function kindOf(cause: Diagnosis['cause'], turns: Turn[]): Kind {
  if (cause === 'duplicate-instance-id') return 'fencing';
  return turns.length <= 2 && turns.every(({ type }) => type === 'stall') ? 'stuck' : 'loop';
}

/** The gap between turns that half of the problem's time was spent in, so that bursts do not shorten it. */
function periodOf(turns: Turn[]): number | undefined {
  const gaps = new Float64Array(turns.slice(1).map(({ at }, index) => at - turns[index]!.at)).sort();
  let left = (turns.at(-1)!.at - turns[0]!.at) / 2;
  return gaps.find((gap) => (left -= gap) <= 0) || undefined;
}

/** The first turn and the last two, a return between them, and whatever else the cause rests on. */
function evidenceOf({ turns, evidence = [] }: Verdict & { turns: Turn[] }): string[] {
  const shown = [turns[0]!, ...turns.slice(-2)];
  const ended = shown.flatMap((turn) => endedBy(turn).slice(0, 1));
  const events = [
    ...shown.map(({ event }) => event),
    ...ended.map(({ exit }) => exit),
    ended.at(-2)?.next?.entry,
    ...evidence,
  ];
  const lines = events.filter((event): event is LogEvent => !!event?.line).sort((a, b) => a.at - b.at);
  return [...new Set(lines.map(({ line }) => line.slice(0, MAX_EVIDENCE_LENGTH)))];
}

function cluesOf(suspects: Suspect[], stays: Stay[], rounds: Round[], history: History): Diagnosis['clues'] {
  const few = (texts: (string | undefined)[]): string[] =>
    [...new Set(texts.filter((text) => text !== undefined))].slice(0, MAX_CLUES);
  const recent = stays.slice(-100);
  const clientIds = few([...suspects, ...recent].map(({ client }) => client));
  const assignors = few(clientIds.map((client) => history.described.get(client)?.assignors));
  return {
    clientIds,
    reasons: few([...recent.map(({ exit }) => exit?.reason), ...rounds.slice(-100).map(({ start }) => start.reason)]),
    assignors: few(assignors.flatMap((list) => list.split(', '))),
  };
}

/** A group uses the first assignor that all its members list. Only a cooperative one has second rounds. */
function assignmentOf(
  { reasons, assignors: [preferred] = [] }: Diagnosis['clues'],
  classic: boolean,
): Measurements['assignment'] {
  if (!classic) return undefined;
  if (reasons.some((reason) => reason.includes('revok'))) return 'cooperative';
  if (preferred === undefined) return undefined;
  if (/cooperative|^stream$|^sessioned$|^compatible$/.test(preferred)) return 'cooperative';
  return /^(?:range|roundrobin|sticky|RoundRobinAssigner)$/.test(preferred) ? 'eager' : undefined;
}
