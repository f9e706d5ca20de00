import type { LogEvent } from '../log/event';
import { ownCopy } from '../log/own-copy';
import { ClusterLog } from './cluster-log';
import { clientOf } from './members';
import { putInOrder } from './order';
import { PackedEvents } from './packed-events';
import { compareText, listIn } from './series';

/** Collects events. Their order, batching and repetition change nothing that is read from it. */
export class EventLog {
  readonly cluster = new ClusterLog();
  /** Coordinator lines in a wording that the parser does not know. */
  readonly unknownLines = new Set<string>();
  /** The times of the oldest and the newest event. */
  from = Infinity;
  to = -Infinity;

  private readonly held = new Map<string, PackedEvents>();
  /** Lines about a static member that do not name its group. */
  private readonly groupless: LogEvent[] = [];

  add(event: LogEvent): void {
    if (event.at < this.from) this.from = event.at;
    if (event.at > this.to) this.to = event.at;
    if (event.type === 'unknown') this.unknownLines.add(event.line);
    else if (event.group !== undefined) this.addToGroup(event.group, event);
    else if (event.type === 'fenced' || event.type === 'replaced') this.groupless.push(event);
    else if (event.member === undefined && event.type !== 'unloaded') this.cluster.add(event);
  }

  /** Every group's events, in order and each once, by the group's name. */
  *groups(): Iterable<{ group: string; events: LogEvent[] }> {
    const placed = this.placeGroupless();
    for (const held of [...this.held.values()].sort((a, b) => compareText(a.group, b.group))) {
      const events = held.unpack();
      for (const event of placed.get(held.group) ?? []) events.push(event);
      putInOrder(events);
      yield { group: held.group, events };
    }
  }

  private addToGroup(name: string, event: LogEvent): void {
    let held = this.held.get(name);
    if (!held) {
      held = new PackedEvents(ownCopy(name));
      this.held.set(held.group, held);
    }
    held.add(event);
  }

  /** Such a line belongs to the group that knows one of its member ids or, failing that, alone knows its instance id. */
  private placeGroupless(): Map<string, LogEvent[]> {
    const placed = new Map<string, LogEvent[]>();
    if (this.groupless.length === 0) return placed;
    const owners = new Map<string | undefined, Set<string>>();
    for (const { member, detail } of this.groupless) {
      for (const id of [member, detail?.other, detail?.instance]) if (id) owners.set(id, new Set());
    }
    for (const [group, held] of this.held) {
      for (const { type, member, detail } of held.unpack()) {
        if (type === 'stabilized') continue;
        for (const id of [member, detail?.other, detail?.instance ?? (member && clientOf(member))])
          owners.get(id)?.add(group);
      }
    }
    for (const event of this.groupless) {
      const candidates = [event.member, event.detail?.other, event.detail?.instance].map((id) => owners.get(id));
      const [group] = candidates.find((groups) => groups?.size === 1) ?? [];
      if (group !== undefined) listIn(placed, group).push(event);
    }
    return placed;
  }
}
