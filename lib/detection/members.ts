/** Who was in a group, from when to when, and how each stay ended. */
import type { Detail, LogEvent } from '../log/event';
import type { Session } from './schedule';
import { MINUTE, SECOND } from './series';

/**
 * How a stay ended. `closed` and `poll-timeout` are leaves whose client gave that reason, and `left` is any other.
 * `evicted` missed a rebalance. `replaced` is a static member that a new process took over from.
 */
export type Ending = 'open' | 'closed' | 'left' | 'poll-timeout' | 'expired' | 'evicted' | 'replaced';

/** One member's unbroken time in a group. */
export interface Stay {
  memberId: string;
  /** The client or instance id. A dynamic KIP-848 member has only its member id. */
  client: string;
  /** When the log first names it. */
  at: number;
  /** When it arrived, if the log shows that. */
  from: number | undefined;
  /** When it first got partitions. */
  assignedAt: number | undefined;
  /** When it last got partitions, if it left a classic group. Its poll limit ran from then or later. */
  reassignedAt: number | undefined;
  to: number | undefined;
  /** When it stopped taking part. A member removed during a rebalance had not answered since that began. */
  goneAt: number | undefined;
  ending: Ending;
  /** The lines of the rebalance that its arrival started, and of its departure, where the log has them. */
  entry: LogEvent | undefined;
  exit: LogEvent | undefined;
  /** The same client's next stay. */
  next: Stay | undefined;
  session: Session | undefined;
  /** The size of the group when it went. */
  groupSize: number | undefined;
  /** Its instance id, host and timeouts, where a line prints them. */
  detail: Detail | undefined;
}

const UUID_SUFFIX = /-[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/y;

/** A classic member id is the client or instance id and then a UUID. */
export function clientOf(memberId: string): string {
  UUID_SUFFIX.lastIndex = memberId.length - 37;
  return memberId.length > 37 && UUID_SUFFIX.test(memberId) ? memberId.slice(0, -37) : memberId;
}

/** Java's default client id ends in a counter that rises with each consumer that the process opens. */
export function familyOf(client: string): string {
  return client.startsWith('consumer-') ? client.replace(/-\d{1,9}$/, '') : client;
}

/** A departure can have two lines, and they can be this far apart in either order. */
const SAME_DEPARTURE = 2 * SECOND;
/** A client that is away for longer is not coming back from that departure. */
export const MAX_AWAY = 10 * MINUTE;

/** Follows a group's members through its events, which must come in order. */
export class Members {
  /** In the order that the log first names them. */
  readonly stays: Stay[] = [];
  readonly open = new Set<Stay>();
  /** Client ids that two members held at once. */
  readonly shared = new Set<string>();
  /** The host and timeouts that a line last printed for each client id. */
  readonly described = new Map<string, Detail>();
  session: Session | undefined;

  private readonly byId = new Map<string, Stay>();
  /** A classic static member's new id is not in the line that announces it. */
  private readonly unnamed = new Map<string, Stay>();
  private readonly lastGone = new Map<string, Stay>();
  private readonly assigned = new Map<string, Stay>();
  private readonly clients = new Map<string, string>();
  private waiting: Stay[] = [];

  /** The member's latest stay. One that the log has not named yet was there already. */
  find(memberId: string, at: number, detail?: Detail): Stay {
    let stay = this.byId.get(memberId);
    if (!stay) {
      const client = this.clientOf(memberId);
      stay = this.unnamed.get(client) ?? this.add(memberId, at, detail);
      this.unnamed.delete(client);
      stay.memberId = memberId;
      this.byId.set(memberId, stay);
    }
    if (detail?.host) this.describe(memberId, detail);
    else if (detail?.instance) stay.detail ??= detail;
    return stay;
  }

  /** A loading coordinator replays long-gone members too, so its lines describe a member and do not place it. */
  describe(memberId: string, detail: Detail): void {
    this.described.set(this.clientOf(memberId), detail);
    const stay = this.byId.get(memberId);
    if (stay) stay.detail = detail;
  }

  /** Under KIP-848 a member that drops out comes back with the same id. A classic one never does. */
  arrive(memberId: string, at: number, detail?: Detail): Stay {
    const known = this.byId.get(memberId);
    const returns = known?.to !== undefined && known.client === memberId;
    if (known && !returns) {
      if (known.at === at) known.from ??= at;
      return known;
    }
    const stay = this.enter(this.add(memberId, at, detail));
    this.byId.set(memberId, stay);
    return stay;
  }

  /** A static member's new process, under an id that a later line may give. */
  arriveUnnamed(instance: string, at: number): void {
    this.unnamed.set(instance, this.enter(this.add(instance, at, { instance })));
  }

  /** Returns false if this is only a second line about a departure. */
  depart(stay: Stay, ending: Ending, at: number, exit?: LogEvent): boolean {
    if (stay.to === undefined) {
      stay.to = stay.goneAt = at;
      stay.ending = ending;
      stay.exit = exit;
      this.open.delete(stay);
      this.lastGone.set(stay.client, stay);
      return true;
    }
    if (at - stay.to <= SAME_DEPARTURE && exit && (!stay.exit || exit.type !== 'preparing')) {
      stay.ending = ending;
      stay.exit = exit;
    }
    return false;
  }

  /** Everyone in the group has partitions now. */
  assign(at: number): void {
    for (const stay of this.waiting) {
      if (stay.to !== undefined) continue;
      if (stay.from !== undefined) stay.assignedAt = at;
      if (this.assigned.get(stay.client)?.ending === 'open') this.shared.add(stay.client);
      else this.assigned.set(stay.client, stay);
    }
    this.waiting = [];
  }

  private add(memberId: string, at: number, detail: Detail | undefined): Stay {
    const stay: Stay = {
      memberId,
      client: detail?.instance ?? this.clientOf(memberId),
      at,
      from: undefined,
      assignedAt: undefined,
      reassignedAt: undefined,
      to: undefined,
      goneAt: undefined,
      ending: 'open',
      entry: undefined,
      exit: undefined,
      next: undefined,
      session: this.session,
      groupSize: undefined,
      detail: detail?.instance || detail?.host ? detail : undefined,
    };
    this.stays.push(stay);
    this.open.add(stay);
    this.waiting.push(stay);
    return stay;
  }

  /** One string for each client: a map compares two copies letter by letter. */
  private clientOf(memberId: string): string {
    const client = clientOf(memberId);
    const known = this.clients.get(client);
    if (known !== undefined) return known;
    this.clients.set(client, client);
    return client;
  }

  private enter(stay: Stay): Stay {
    stay.from = stay.at;
    const before = this.lastGone.get(stay.client);
    if (before && stay.at - before.to! <= MAX_AWAY) before.next ??= stay;
    return stay;
  }
}

/** How long a member had its partitions, where the log shows its arrival and its departure. */
export function lengthOf(stay: Stay): number | undefined {
  const start = stay.assignedAt ?? stay.from;
  return start === undefined || stay.to === undefined ? undefined : stay.to - start;
}

/** How long a member went undisturbed before it left. */
export function lastStretchOf(stay: Stay): number | undefined {
  return stay.reassignedAt === undefined ? lengthOf(stay) : stay.to! - stay.reassignedAt;
}

/** Whether the same process came back: only a living KIP-848 client keeps its member id. */
export function survived(stay: Stay): boolean {
  return stay.next?.memberId === stay.memberId;
}

/** Kafka Streams says no goodbye when it closes, and rebalances on a schedule while tasks warm up. */
export function isStreams(client: string): boolean {
  return client.includes('-StreamThread-');
}

/** Kafka Connect's workers rebalance for each connector that someone adds or changes. Its tasks are `connector-…`. */
export function isConnectWorker(memberId: string): boolean {
  return /^connect-(?:\d+|[^ ]+:\d+)$/.test(clientOf(memberId));
}
