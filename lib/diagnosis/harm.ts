/** What a problem cost the group. */
import type { History, Round } from '../detection/history';
import { between, MINUTE, SECOND } from '../detection/series';
import type { Cause, Diagnosis, Severity, Timeline } from './finding';

/** The spans in which a classic group was rebalancing or empty, from `rounds` on until `to`. */
export function pausesOf(rounds: Round[], history: History, to: number): Timeline['pauses'] {
  const rebalancing = rounds.map((round) => ({
    from: round.at,
    to: round.endedAt ?? round.joinedAt ?? (round === history.waiting ? to : round.at),
  }));
  const empty = between(history.empty, rounds[0]?.at ?? to, to).map((span) => ({
    from: span.at,
    to: Math.min(span.to ?? to, to),
  }));
  const spans = empty.length > 0 ? rebalancing.concat(empty).sort((a, b) => a.from - b.from) : rebalancing;
  const pauses: Timeline['pauses'] = [];
  for (const span of spans) {
    const last = pauses.at(-1);
    if (last && span.from <= last.to + SECOND / 10) last.to = Math.max(last.to, span.to);
    else if (span.to > span.from) pauses.push(span);
  }
  return pauses;
}

/** These cost only the rebalances themselves. The other causes also leave partitions unread, or work done twice. */
const CHEAP = new Set<Cause>(['member-churn', 'metadata-change', 'forced-rejoin', 'unknown']);

/** By the share of the time that the group was not consuming. */
export function severityOf(
  problem: Pick<Diagnosis, 'kind' | 'cause' | 'notConsumingMs' | 'periodMs'>,
  lengthMs: number,
): Severity {
  const { kind, cause, notConsumingMs = 0, periodMs = 0 } = problem;
  const share = notConsumingMs / Math.max(lengthMs, SECOND);
  if (kind === 'stuck' || cause === 'coordinator-failure' || (share >= 0.25 && notConsumingMs >= MINUTE))
    return 'critical';
  return CHEAP.has(cause) && share < 0.05 && periodMs >= MINUTE ? 'info' : 'warning';
}
