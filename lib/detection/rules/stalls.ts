/** Rebalances that wait too long for members to rejoin. */
import { sameLength } from '../departures';
import type { History, Round } from '../history';
import { anyBetween, between, least, MINUTE, picked, SECOND } from '../series';
import { repeated, type Rule, type Signal, type Surroundings, type Turn } from '../signal';

/** Well past the wait for a dead member's session, which is 45 s by default and which any deploy can cause. */
export const STUCK = 3 * MINUTE;
/** While the coordinator cannot write, there is no harmless reason to wait. */
const STUCK_ON_BROKER = MINUTE;
/** Clients time out long before this, so a round that seems to be open for longer has its end in another file. */
const IMPLAUSIBLE = 120 * MINUTE;

export const stalls: Rule = (history, surroundings) =>
  picked(history.rounds, (round): Signal | undefined => {
    const until = round.joinedAt ?? (isWaiting(round, history, surroundings) ? surroundings.now : round.at);
    if (until - round.waitingFrom < STUCK_ON_BROKER) return undefined;
    const [, secondFailure] = between(surroundings.writeFailures, round.at, round.at + STUCK);
    const detectedAt = Math.min(
      round.waitingFrom + STUCK,
      Math.max(round.waitingFrom + STUCK_ON_BROKER, secondFailure?.at ?? Infinity),
    );
    if (until < detectedAt) return undefined;
    return { turns: [{ type: 'stall', at: round.at, event: round.start, round, until }], detectedAt };
  });

/** Whether a round is open now, rather than missing its end from the input. */
export function isWaiting(
  round: Round,
  history: History,
  { now, partitionLoads, brokerEvents }: Surroundings,
): boolean {
  if (round !== history.waiting || anyBetween(partitionLoads, round.at, now)) return false;
  if (between(brokerEvents, round.at, now).some(({ broker }) => broker === round.start.broker)) return false;
  // A log that was searched for "Preparing" holds the end of no round.
  const searched =
    history.rounds.length > 1 && history.rounds.slice(-4).every(({ joinedAt }) => joinedAt === undefined);
  return !searched && now - (round.removed?.at(-1)?.to ?? round.at) <= IMPLAUSIBLE;
}

/**
 * Kafka 2.2 to 2.6 logs nothing when it drops a member that missed a rebalance, and no version drops a static one.
 * What shows is round after round lasting exactly the rebalance timeout.
 */
export const timedOutRounds: Rule = ({ rounds, described }) => {
  const limit = least([...described.values()].flatMap(({ rebalanceTimeoutMs }) => rebalanceTimeoutMs ?? [])) ?? 0;
  const shortest = Math.max(10 * SECOND, limit - SECOND);
  const turns: Turn[] = [];
  let last: Extract<Turn, { round: Round }> | undefined;
  for (const round of rounds) {
    const wait = (round.joinedAt ?? round.at) - round.waitingFrom;
    // A timer ends on a whole second. A member that rejoins when its batch is done does not.
    if (wait < shortest || round.removed?.some(({ to }) => to! > round.at + SECOND) || (wait + 100) % SECOND > 200)
      continue;
    const turn = { type: 'timed-out' as const, at: round.at, event: round.start, round, until: round.joinedAt! };
    if (last && sameLength(wait, last.until - last.round.waitingFrom))
      turns.push(...(turns.at(-1) === last ? [] : [last]), turn);
    last = turn;
  }
  return repeated(turns, 10 * MINUTE, (count) => count >= 5).map((signal) => ({
    ...signal,
    detectedAt: signal.turns.flatMap((turn) => (turn.type === 'timed-out' ? [turn.until] : []))[4]!,
  }));
};
