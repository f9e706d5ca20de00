/** Picks the cause that accounts for most of a problem. */
import { MINUTE } from '../detection/series';
import type { Turn } from '../detection/signal';
import { blockedRejoin } from './causes/blocked-rejoin';
import type { CauseRule, Scene, Verdict } from './causes/cause';
import { coordinatorFailure } from './causes/coordinator-failure';
import { duplicateInstanceId } from './causes/duplicate-instance-id';
import { forcedRejoin } from './causes/forced-rejoin';
import { memberChurn } from './causes/member-churn';
import { metadataChange } from './causes/metadata-change';
import { sessionTimeout } from './causes/session-timeout';
import { slowProcessing } from './causes/slow-processing';
import { unknown } from './causes/unknown';
import type { Cause } from './finding';

/** Each cause claims turns from those that the causes above it left. */
const CAUSES: CauseRule[] = [
  coordinatorFailure,
  duplicateInstanceId,
  slowProcessing,
  sessionTimeout,
  blockedRejoin,
  memberChurn,
  metadataChange,
  forcedRejoin,
  unknown,
];

/** A turn weighs as much as the time until its cause's next, so that neither a burst nor a one-off outvotes a loop. */
const MAX_WEIGHT = 5 * MINUTE;

export function verdictOf(turns: Turn[], scene: Scene): Verdict & { cause: Cause; turns: Turn[] } {
  let left = turns;
  const claims = CAUSES.flatMap((rule) => {
    const claimed = left.length > 0 ? rule.claims(left, scene) : [];
    if (claimed.length === 0) return [];
    left = without(left, claimed);
    return { rule, claimed, weight: claimed.reduce((sum, turn, index) => sum + weightOf(turn, claimed[index + 1]), 0) };
  });
  const [best, second] = claims.sort((a, b) => b.weight - a.weight);
  const verdict = { ...best!.rule.explain(best!.claimed, scene), cause: best!.rule.cause, turns: best!.claimed };
  if (second && second.weight * 2 >= best!.weight && second.rule.cause !== 'unknown') {
    if (verdict.confidence === 'proven') verdict.confidence = 'likely';
    verdict.alternative = {
      cause: second.rule.cause,
      tellApart: `The log shows this as well, so both may need a fix. ${second.rule.explain(second.claimed, scene).summary}`,
    };
  }
  return verdict;
}

function without(turns: Turn[], claimed: Turn[]): Turn[] {
  if (claimed.length === turns.length) return [];
  const taken = new Set(claimed);
  return turns.filter((turn) => !taken.has(turn));
}

function weightOf(turn: Turn, next: Turn | undefined): number {
  const until = Math.max('until' in turn ? turn.until : turn.at, next?.at ?? turn.at);
  return Math.min(MAX_WEIGHT, until - turn.at) + 1;
}
