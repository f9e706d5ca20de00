import type { ClientLibrary } from '../../clients/library';
import { hasPollLimit, sendsPollLimit, withoutCounter } from '../../clients/traits';
import { endsAtLimit, sameLength } from '../../detection/departures';
import { lastStretchOf, survived, type Membership } from '../../detection/membership';
import { least, median, picked } from '../../model/series';
import { SECOND } from '../../model/time';
import type { Confidence } from '../../model/finding';
import { message, sentences } from '../../model/message';
import { blame, mostly, membershipsOf, type CauseRule, type Explanation } from '../cause';
import { backsOff } from '../member-churn/signs';
import { endedBy, endedByAll, measure, timings } from '../memberships';

/** A poll limit is at least a session, and a broker allows no shorter session by default. */
const SHORTEST_LIMIT = 6 * SECOND;

const reported = (membership: Membership): boolean => membership.ending === 'poll-timeout';

/** A static Java member that overruns stops its heartbeats instead of leaving, and says so when it comes back. */
const staticOverrun = (membership: Membership): boolean =>
  membership.ending === 'expired' &&
  (membership.next?.entry?.reason ?? membership.entry?.reason)?.kind === 'left-earlier';

/** The consumer's own log says so in a failed commit, which also follows a session that ended during the batch. */
const lostInBatch = ({ exit }: Membership): boolean => exit?.reason?.kind === 'lost-in-batch';

/**
 * Other clients just leave, a poll limit after their last poll. So the same consumer comes back, no membership is shorter
 * than the limit, and with every batch slow the memberships are all alike. A restart has no such floor.
 */
function bareOverruns(
  all: Membership[],
  library?: ClientLibrary,
): { memberships: Membership[]; confidence: Confidence } | undefined {
  const leavers = all.filter(
    (membership) =>
      membership.ending === 'left' &&
      !membership.exit?.reason &&
      hasPollLimit(membership.client, membership.detail?.assignors, library),
  );
  const limit = loggedLimit(leavers.at(-1), library);
  const memberships = withoutRestarts(leavers, limit);
  const measured = memberships.filter((membership) => lastStretchOf(membership) !== undefined);
  const shortest = least(stretchesOf(measured)) ?? 0;
  if (mostly(memberships, survived)) return { memberships, confidence: alike(measured) ? 'likely' : 'possible' };
  if (
    shortest < SHORTEST_LIMIT ||
    // A liveness probe is a timer too, but no batch takes longer each time in the way that a supervisor backs off.
    backsOff(memberships) ||
    !mostly(memberships, (membership) => membership.next && membership.client !== membership.memberId)
  )
    return undefined;

  if (limit === undefined) return alike(measured) ? { memberships, confidence: 'likely' } : undefined;
  if (shortest < limit - SECOND) return undefined;
  return {
    memberships,
    confidence: mostly(measured, (membership) => endsAtLimit(membership, limit)) ? 'likely' : 'possible',
  };
}

function loggedLimit(membership: Membership | undefined, library?: ClientLibrary): number | undefined {
  return membership && sendsPollLimit(membership.client, library) ? membership.detail?.rebalanceTimeoutMs : undefined;
}

/** Someone who restarts a slow consumer cuts one of its memberships short. That is plain if a timer ended most others. */
function withoutRestarts(memberships: Membership[], limit: number | undefined): Membership[] {
  const usual = limit ?? median(stretchesOf(memberships)) ?? 0;
  const timed = (membership: Membership): boolean =>
    limit === undefined ? sameLength(lastStretchOf(membership), usual) : endsAtLimit(membership, limit);
  const whole = memberships.filter(
    (membership) => timed(membership) || (lastStretchOf(membership) ?? Infinity) > usual,
  );
  const [onTimer, cut] = [whole.filter(timed).length, memberships.length - whole.length];
  const plain = limit === undefined ? onTimer >= 3 * cut && alike(whole) : onTimer > cut && onTimer * 2 > whole.length;
  return plain ? whole : memberships;
}

const stretchesOf = (memberships: Membership[]): number[] => picked(memberships, lastStretchOf);

/** Whether most memberships are as long as the shortest. */
function alike(memberships: Membership[]): boolean {
  const lengths = stretchesOf(memberships);
  const shortest = least(lengths);
  return (
    lengths.length >= 2 &&
    lengths.filter((length) => sameLength(length, shortest)).length >= Math.max(2, 0.7 * lengths.length)
  );
}

export const rule: CauseRule = {
  claims(occurrences, { library }) {
    const bare = new Set(bareOverruns(membershipsOf(occurrences), library)?.memberships);
    const overran = (membership: Membership): boolean =>
      reported(membership) || staticOverrun(membership) || lostInBatch(membership) || bare.has(membership);
    // A member that is busy when a rebalance begins is evicted just before it would have left.
    const slow = endedByAll(occurrences).filter(overran);
    const busy = new Set(slow.map(({ client }) => withoutCounter(client)));
    const isSlow = (membership: Membership): boolean =>
      overran(membership) || (membership.ending === 'evicted' && busy.has(withoutCounter(membership.client)));
    return occurrences.filter((occurrence) => endedBy(occurrence).some(isSlow));
  },

  explain(occurrences, { history, library }): Explanation {
    const memberships = endedByAll(occurrences);
    const overruns = memberships.filter((membership) => membership.ending !== 'evicted');
    const measured = measure(overruns, history);
    const isStatic = mostly(overruns, staticOverrun);
    const shown = !isStatic && overruns.every(({ client }) => sendsPollLimit(client, library));
    const limit =
      (shown ? measured.rebalanceTimeoutMs : undefined) ?? (alike(overruns) ? least(stretchesOf(overruns)) : undefined);
    let numbers = timings(measured);
    if (limit !== undefined && measured.awayMs !== undefined) {
      measured.batchMs = limit + measured.awayMs;
      const figures = { limitMs: limit, awayMs: measured.awayMs, batchMs: measured.batchMs };
      numbers = message(
        limit === measured.rebalanceTimeoutMs ? 'slow-processing.at-limit' : 'slow-processing.after-about',
        figures,
      );
    }
    // A short report shows only the first advice, which is a setting, so the summary must say this.
    const { together } = measured;
    if (together) numbers = sentences(numbers, message('slow-processing.together', { together }));
    const common = { blamed: blame(memberships), measured };

    const timeouts = memberships.filter(reported).length;
    if (timeouts > 0) {
      return {
        ...common,
        confidence: timeouts >= 2 ? 'proven' : 'likely',
        summary: sentences(message('slow-processing.reported', { count: timeouts }), numbers),
      };
    }
    if (isStatic) {
      return {
        ...common,
        confidence: 'likely',
        summary: sentences(message('slow-processing.static'), numbers),
      };
    }
    if (mostly(overruns, lostInBatch)) {
      return {
        ...common,
        confidence: 'possible',
        summary: message('slow-processing.lost-in-batch', { count: overruns.length }),
        alternative: { cause: 'session-timeout', tellApart: message('slow-processing.or-silent') },
      };
    }
    return {
      ...common,
      confidence: bareOverruns(memberships, library)?.confidence ?? 'possible',
      summary: sentences(message('slow-processing.leaves-and-returns'), numbers),
      alternative: {
        cause: 'member-churn',
        tellApart: message('slow-processing.or-closed'),
      },
    };
  },
};
