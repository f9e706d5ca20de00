/** Loops of rebalances in which nobody arrives or departs. */
import type { Trigger } from '../../log/event';
import type { History, Round } from '../history';
import { isConnectWorker, isStreams } from '../members';
import { anyBetween, countThrough, MINUTE, SECOND } from '../series';
import { repeated, spaced, type Rule, type Surroundings, type Turn } from '../signal';

const REJOINS = new Set<Trigger | undefined>(['leader-rejoin', 'member-rejoin', 'static-rejoin', 'other']);
/** The second round of a cooperative rebalance, and Kafka Streams' hand-over of tasks. */
const FOLLOW_UP = /need to revoke partitions|after revoking what we lost|followup rebalance scheduled for 0\b/;
const PROBING = /followup rebalance scheduled for [1-9]|Scheduled probing rebalance/;
const MAX_FOLLOW_UPS = 3;
/** How soon a rebalance that another sets off begins, and how soon clients notice that a broker went or came. */
const KNOCK_ON = MINUTE;
/** Longer than `metadata.max.age.ms`, at which a client may find something changed every time it looks. */
const MAX_GAP = 6 * MINUTE;

/** One burst, as when several topics are created together, is not a loop. */
export const rejoins: Rule = (history, surroundings) => {
  const turns = unaccounted(history, surroundings).map(({ at, start }): Turn => ({ type: 'rejoin', at, event: start }));
  const patience = turns.some(({ event }) => isConnectWorker(event.member ?? '')) ? 4 : 1;
  return [
    ...repeated(
      spaced(turns, 8 * SECOND),
      MAX_GAP,
      (count, span) => count >= 5 * patience && span >= 2.5 * MINUTE * patience,
    ),
    ...repeated(turns, 8 * SECOND, (count) => count >= 25 * patience),
  ];
};

function unaccounted({ rounds, loads }: History, { brokerEvents }: Surroundings): Round[] {
  let followUps = 0;
  return rounds.filter((round, index) => {
    const { trigger, reason, member = '', type } = round.start;
    const isRejoin = type === 'bumped' ? !round.membership : REJOINS.has(trigger);
    followUps = isRejoin && reason && FOLLOW_UP.test(reason) ? followUps + 1 : 0;
    if (!isRejoin || anyBetween(loads, round.at - KNOCK_ON, round.at)) return false;
    if (followUps > 0) return followUps > MAX_FOLLOW_UPS;
    const before = rounds[index - 1];
    const sinceLast = round.at - (before?.endedAt ?? before?.at ?? -Infinity);
    if (reason ? PROBING.test(reason) : isStreams(member) && sinceLast >= 0.9 * MINUTE) return false;
    // A client that gives no reason still has its second round, and a new leader rejoins once it knows its topics.
    if (before?.membership && sinceLast <= KNOCK_ON) return false;
    // A client that minds racks rebalances once as a broker goes, and once as it comes back.
    const restart = brokerEvents[countThrough(brokerEvents, round.at) - 1];
    return !(restart && round.at - restart.at <= KNOCK_ON && (before?.at ?? -Infinity) < restart.at);
  });
}

/** Before Kafka 2.2 no line says why, or who joined. Only going on for longer than a deploy marks a loop. */
export const unstatedRounds: Rule = ({ rounds }) =>
  repeated(
    rounds
      .filter(({ start }) => start.trigger === 'unstated')
      .map(({ at, start }) => ({ type: 'unstated', at, event: start })),
    3 * MINUTE,
    (count, span) => (count >= 20 && span >= 10 * MINUTE) || count >= 100,
  );
