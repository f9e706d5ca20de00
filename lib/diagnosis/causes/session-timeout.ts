import { survived } from '../../detection/members';
import { SECOND } from '../../detection/series';
import { count, duration } from '../words';
import { blame, isDeparture, mostly, type CauseRule } from './cause';
import { endedBy, endedByAll, measure, staysInWords } from './stays';

export const sessionTimeout: CauseRule = {
  cause: 'session-timeout',

  claims: (turns) => turns.filter((turn) => mostly(endedBy(turn), ({ ending }) => ending === 'expired')),

  explain(turns, { history }) {
    const stays = endedByAll(turns);
    const measured = measure(stays, history);
    const [first] = turns;
    if (!turns.some(isDeparture) && first && 'until' in first) {
      return {
        confidence: 'likely',
        variant: 'crash',
        summary: `The group waited ${duration(first.until - first.at)} for a member that had stopped sending heartbeats, until its session ran out.`,
        blamed: blame(stays),
        measured,
      };
    }
    // A paused process cannot join again before it is removed. Only its replacement can.
    const replaced = stays.filter(
      (stay, index) =>
        (stays[index + 1]?.from ?? Infinity) < stay.to! - SECOND && stays[index + 1]!.from! >= stay.goneAt! - SECOND,
    );
    const crash = replaced.length > 0 && replaced.length * 4 >= stays.length - 1;
    const who =
      new Set(stays.map(({ client }) => client)).size > 1 ? "Members' heartbeats keep" : "A member's heartbeats keep";
    const session =
      measured.sessionTimeoutMs === undefined
        ? 'session.timeout.ms'
        : `the ${duration(measured.sessionTimeoutMs)} session`;
    const how = crash
      ? ' A new process joins before the old one is removed, so it is dying rather than pausing.'
      : staysInWords(measured);
    const sameProcess = mostly(stays, survived);
    return {
      confidence: sameProcess ? 'proven' : 'likely',
      variant: crash ? 'crash' : undefined,
      summary: `${who} stopping for longer than ${session}: ${count(stays.length, 'expulsion')}.${how}`,
      blamed: blame(stays),
      measured,
      alternative:
        measured.static && !sameProcess && !crash
          ? {
              cause: 'slow-processing',
              tellApart:
                "A static member also falls silent when a batch outlasts max.poll.interval.ms. The consumer's own log then names that setting.",
            }
          : undefined,
    };
  },
};
