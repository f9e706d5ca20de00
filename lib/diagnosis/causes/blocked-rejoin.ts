import { gaveUpWaiting } from '../../detection/departures';
import { median, most, SECOND } from '../../detection/series';
import { count, duration } from '../words';
import { blame, type CauseRule, type Verdict } from './cause';
import { endedByAll, measure } from './stays';

/** The longest default session. A member that outlasts it without rejoining was still sending heartbeats. */
const DEFAULT_SESSION = 45 * SECOND;

const BUSY: Verdict['alternative'] = {
  cause: 'session-timeout',
  tellApart:
    'A member that has died also holds up a rebalance, until its session ends. See whether the process was running, and what it was doing.',
};

export const blockedRejoin: CauseRule = {
  cause: 'blocked-rejoin',

  claims: (turns) =>
    turns.filter((turn) => 'round' in turn || (turn.type === 'departure' && turn.stay.ending === 'evicted')),

  explain(turns, { history }) {
    const evicted = endedByAll(turns).filter(({ ending }) => ending === 'evicted');
    const rounds = turns.filter((turn) => 'round' in turn);
    const waits = [
      ...evicted.map(({ to, goneAt }) => to! - goneAt!),
      ...rounds.map(({ at, until }) => until - at),
    ].filter((wait) => wait > SECOND);
    const measured = { ...measure(evicted, history), longestWaitMs: most(waits) };
    const wait = median(waits);

    if (evicted.length > 0) {
      measured.rebalanceTimeoutMs ??= wait && Math.round(wait / SECOND) * SECOND;
      const waited =
        wait === undefined ? '' : ` The whole group waits ${duration(wait)} for it, the rebalance timeout.`;
      return {
        confidence: 'likely',
        summary: `A member keeps its session but is too busy to take part in a rebalance, and is thrown out: ${count(evicted.length, 'eviction')}.${waited}`,
        blamed: blame(evicted),
        measured,
        alternative: (wait ?? 0) <= (measured.sessionTimeoutMs ?? DEFAULT_SESSION) ? BUSY : undefined,
      };
    }
    const last = rounds.at(-1)!;
    const open = last.round.joinedAt === undefined;
    const joiners = rounds.flatMap(({ round }) => round.removed?.filter(gaveUpWaiting) ?? []);
    const what =
      last.type === 'timed-out'
        ? `Rebalance after rebalance waits exactly ${duration(wait!)}, a timeout, for a member that does not rejoin.`
        : `A rebalance ${open ? 'has waited' : 'waited'} ${duration(measured.longestWaitMs!)} for a member to rejoin.`;
    return {
      // Silence alone proves nothing: the end of the round may be missing from the input.
      confidence: last.type === 'stall' && (!open || joiners.length > 0) ? 'likely' : 'possible',
      summary: `${what} The log does not name that member; one that it shows joining is only waiting.`,
      blamed: [],
      measured,
      alternative: open || last.type === 'timed-out' ? BUSY : undefined,
      evidence: joiners.slice(0, 1).map(({ exit }) => exit!),
    };
  },
};
