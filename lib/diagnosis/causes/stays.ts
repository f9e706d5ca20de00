/** What the lengths of members' stays and absences say. */
import { gaveUpWaiting } from '../../detection/departures';
import type { History } from '../../detection/history';
import { lengthOf, type Stay } from '../../detection/members';
import { least, median, most, picked, SECOND } from '../../detection/series';
import type { Turn } from '../../detection/signal';
import type { Measurements } from '../finding';
import { duration } from '../words';

export function measure(stays: Stay[], history: History): Measurements {
  const lengths = picked(stays, lengthOf);
  const absences = picked(stays, ({ to, next }) => next && next.at - to!);
  const last = stays.at(-1);
  const detail = stays.findLast((stay) => stay.detail?.host)?.detail ?? (last && history.described.get(last.client));
  return {
    sessionTimeoutMs: detail?.sessionTimeoutMs,
    rebalanceTimeoutMs: detail?.rebalanceTimeoutMs ?? last?.exit?.detail?.rebalanceTimeoutMs,
    stayMs: median(lengths),
    shortestStayMs: least(lengths),
    awayMs: median(absences),
    longestAwayMs: most(absences),
    static: stays.some((stay) => (stay.detail ?? stay.next?.detail)?.instance) || undefined,
  };
}

/** `Each stay lasts about 40 s, and it is back 12 s later.`, as far as those are known. */
export function staysInWords({ stayMs, awayMs }: Measurements): string {
  const back = awayMs === undefined ? '' : `the consumer is back ${duration(awayMs)} later`;
  if (stayMs === undefined) return back && ` As a rule, ${back}.`;
  return ` A stay lasts about ${duration(stayMs)}${back && `, and ${back}`}.`;
}

/** The members whose removal ended a long wait: they are who the group was waiting for. */
export function awaited(turn: Turn): Stay[] {
  if (!('round' in turn)) return [];
  return (turn.round.removed ?? []).filter(
    (stay) => turn.until - stay.to! <= 5 * SECOND && turn.round.joinedAt && !gaveUpWaiting(stay),
  );
}

/** Those of all the turns, each once. */
export function endedByAll(turns: Turn[]): Stay[] {
  const stays = new Set<Stay>();
  for (const turn of turns) for (const stay of endedBy(turn)) stays.add(stay);
  return [...stays];
}

/** The stays that a turn ended, or whose end let it finish. */
export function endedBy(turn: Turn): Stay[] {
  return turn.type === 'departure' ? [turn.stay] : awaited(turn);
}
