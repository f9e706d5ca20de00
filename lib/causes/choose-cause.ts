/** Picks the cause that accounts for most of a problem. */
import { MINUTE } from '../model/time';
import type { Occurrence } from '../detection/occurrence';
import type { Cause } from '../model/finding';
import { message, sentences } from '../model/message';
import type { CauseContext, Explanation } from './cause';
import { CAUSE_NAMES, CAUSES } from './registry';

/** An occurrence weighs as much as the time until its cause's next, so that neither a burst nor a one-off outvotes a loop. */
const MAX_WEIGHT = 5 * MINUTE;

export function chooseCause(
  occurrences: Occurrence[],
  context: CauseContext,
): Explanation & { cause: Cause; occurrences: Occurrence[] } {
  let unclaimed = occurrences;
  const hasPolls = occurrences.some(isPolled);
  const claims = CAUSE_NAMES.flatMap((cause) => {
    const { rule } = CAUSES[cause];
    if (!rule) return [];
    const offered = hasPolls && !rule.needsNoReasons ? unclaimed.filter((each) => !isPolled(each)) : unclaimed;
    const claimed = rule.claims(offered, context);
    if (claimed.length === 0) return [];
    unclaimed = without(unclaimed, claimed);
    const weight = claimed.reduce((sum, occurrence, index) => sum + weightOf(occurrence, claimed[index + 1]), 0);
    return { cause, claimed, weight, explain: () => rule.explain(claimed, context) };
  });
  const [best, second] = claims.sort((a, b) => b.weight - a.weight);
  const explanation = { ...best!.explain(), cause: best!.cause, occurrences: best!.claimed };
  if (second && second.weight * 2 >= best!.weight && second.cause !== 'unknown') {
    if (explanation.confidence === 'proven') explanation.confidence = 'likely';
    const tellApart = sentences(message('cause.both-shown'), second.explain().summary);
    explanation.alternative = { cause: second.cause, tellApart };
  }
  return explanation;
}

const isPolled = ({ fact }: Occurrence): boolean => fact.source === 'cluster';

function without(occurrences: Occurrence[], claimed: Occurrence[]): Occurrence[] {
  if (claimed.length === occurrences.length) return [];
  const taken = new Set(claimed);
  return occurrences.filter((occurrence) => !taken.has(occurrence));
}

function weightOf(occurrence: Occurrence, next: Occurrence | undefined): number {
  // A bystander's log shows that there was a rebalance, and nothing about its cause.
  if (occurrence.type === 'unstated' && occurrence.fact.source === 'client-log') return 0;
  const until = Math.max('until' in occurrence ? occurrence.until : occurrence.at, next?.at ?? occurrence.at);
  return Math.min(MAX_WEIGHT, until - occurrence.at) + 1;
}
