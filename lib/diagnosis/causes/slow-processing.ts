import { endsAtLimit, hasNoPollLimit, sameLength } from '../../detection/departures';
import { familyOf, lastStretchOf, survived, type Stay } from '../../detection/members';
import { least, median, picked, SECOND } from '../../detection/series';
import type { Confidence } from '../finding';
import { count, duration } from '../words';
import { blame, isDeparture, mostly, staysOf, type CauseRule, type Verdict } from './cause';
import { endedBy, endedByAll, measure, staysInWords } from './stays';

/** A poll limit is at least a session, and a broker allows no shorter session by default. */
const SHORTEST_LIMIT = 6 * SECOND;

const reported = (stay: Stay): boolean => stay.ending === 'poll-timeout';

/** A static Java member that overruns stops its heartbeats instead of leaving, and says so when it comes back. */
const staticOverrun = (stay: Stay): boolean =>
  stay.ending === 'expired' &&
  (stay.next?.entry?.reason ?? stay.entry?.reason) === 'consumer pro-actively leaving the group';

/**
 * Other clients just leave, a poll limit after their last poll. So the same consumer comes back, no stay is shorter
 * than the limit, and with every batch slow the stays are all alike. A restart has no such floor.
 */
function bareOverruns(all: Stay[]): { stays: Stay[]; confidence: Confidence } | undefined {
  const stays = withoutRestarts(
    all.filter((stay) => stay.ending === 'left' && !stay.exit?.reason && !hasNoPollLimit(stay)),
  );
  const measured = stays.filter((stay) => lastStretchOf(stay) !== undefined);
  const shortest = least(stretchesOf(measured)) ?? 0;
  if (mostly(stays, survived)) return { stays, confidence: alike(measured) ? 'likely' : 'possible' };
  if (shortest < SHORTEST_LIMIT || !mostly(stays, (stay) => stay.next && stay.client !== stay.memberId))
    return undefined;

  const limit = stays.at(-1)!.detail?.rebalanceTimeoutMs;
  if (limit === undefined) return alike(measured) ? { stays, confidence: 'likely' } : undefined;
  if (shortest < limit - SECOND) return undefined;
  return { stays, confidence: mostly(measured, (stay) => endsAtLimit(stay, limit)) ? 'likely' : 'possible' };
}

/** Someone who restarts a slow consumer cuts one of its stays short. That is plain if a timer ended most others. */
function withoutRestarts(stays: Stay[]): Stay[] {
  const limit = stays.at(-1)?.detail?.rebalanceTimeoutMs;
  const usual = limit ?? median(stretchesOf(stays)) ?? 0;
  const timed = (stay: Stay): boolean =>
    limit === undefined ? sameLength(lastStretchOf(stay), usual) : endsAtLimit(stay, limit);
  const whole = stays.filter((stay) => timed(stay) || (lastStretchOf(stay) ?? Infinity) > usual);
  const [onTimer, cut] = [whole.filter(timed).length, stays.length - whole.length];
  const plain = limit === undefined ? onTimer >= 3 * cut && alike(whole) : onTimer > cut && onTimer * 2 > whole.length;
  return plain ? whole : stays;
}

const stretchesOf = (stays: Stay[]): number[] => picked(stays, lastStretchOf);

/** Whether most stays are as long as the shortest. */
function alike(stays: Stay[]): boolean {
  const lengths = stretchesOf(stays);
  const shortest = least(lengths);
  return (
    lengths.length >= 2 &&
    lengths.filter((length) => sameLength(length, shortest)).length >= Math.max(2, 0.7 * lengths.length)
  );
}

export const slowProcessing: CauseRule = {
  cause: 'slow-processing',

  claims(turns) {
    if (turns.every((turn) => isDeparture(turn) && reported(turn.stay))) return turns;
    const ended = endedByAll(turns);
    const slow = new Set([
      ...ended.filter((stay) => reported(stay) || staticOverrun(stay)),
      ...(bareOverruns(staysOf(turns))?.stays ?? []),
    ]);
    // A member that is busy when a rebalance begins is evicted just before it would have left.
    const busy = new Set([...slow].map(({ client }) => familyOf(client)));
    const isSlow = (stay: Stay): boolean =>
      slow.has(stay) || (stay.ending === 'evicted' && busy.has(familyOf(stay.client)));
    return turns.filter((turn) => endedBy(turn).some(isSlow));
  },

  explain(turns, { history }): Verdict {
    const stays = endedByAll(turns);
    const overruns = stays.filter((stay) => stay.ending !== 'evicted');
    const measured = measure(overruns, history);
    const isStatic = mostly(overruns, staticOverrun);
    const limit =
      (isStatic ? undefined : measured.rebalanceTimeoutMs) ??
      (alike(overruns) ? least(stretchesOf(overruns)) : undefined);
    let numbers = staysInWords(measured);
    if (limit !== undefined && measured.awayMs !== undefined) {
      measured.batchMs = limit + measured.awayMs;
      const end =
        limit === measured.rebalanceTimeoutMs
          ? `It drops out at its ${duration(limit)} limit`
          : `It drops out after about ${duration(limit)}`;
      numbers = ` ${end} and is back ${duration(measured.awayMs)} later, so a batch takes about ${duration(measured.batchMs)}.`;
    }
    const common = { blamed: blame(stays), measured };

    const timeouts = stays.filter(reported).length;
    if (timeouts > 0) {
      return {
        ...common,
        confidence: timeouts >= 2 ? 'proven' : 'likely',
        summary: `A batch takes longer than max.poll.interval.ms: the client said so ${timeouts === 1 ? 'once' : count(timeouts, 'time')}.${numbers}`,
      };
    }
    if (isStatic) {
      return {
        ...common,
        confidence: 'likely',
        summary: `A static member gives up its place after too long on a batch, and its session then runs out.${numbers}`,
      };
    }
    return {
      ...common,
      confidence: bareOverruns(stays)?.confidence ?? 'possible',
      summary: `The same consumer keeps leaving and coming back, as it does when a batch outlasts max.poll.interval.ms.${numbers}`,
      alternative: {
        cause: 'member-churn',
        tellApart:
          "Search the consumer's own log for max.poll.interval.ms or a poll timeout. If neither is there, something closes or unsubscribes it.",
      },
    };
  },
};
