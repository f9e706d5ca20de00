import type { Detail, Fact } from '../model/facts';
import type { Ending } from '../model/finding';
import { clientOf } from '../model/member-id';
import { MINUTE, SECOND } from '../model/time';
import type { Membership } from './membership';
import type { ActivePeriod } from './scheduled-job';

export const MEMBERS = {
  /** A departure can have two lines, and they can be this far apart in either order. */
  sameDeparture: 2 * SECOND,
  /** Twice Kubernetes' longest back-off. A client that is away for longer is not coming back from that departure. */
  longestAbsence: 10 * MINUTE,
};

/** Follows a group's members through its facts, which must come in order. */
export class Members {
  /** In the order that the evidence first names them. */
  readonly memberships: Membership[] = [];
  readonly open = new Set<Membership>();
  /** Client ids that two members held at once. */
  readonly shared = new Set<string>();
  /** The host and timeouts that a line last printed for each client id. */
  readonly described = new Map<string, Detail>();
  activePeriod: ActivePeriod | undefined;

  private readonly byId = new Map<string, Membership>();
  /** A classic static member's new id is not in the line that announces it. */
  private readonly unnamed = new Map<string, Membership>();
  /** One copy of each client id. The rules compare them often, which is quick only if they are the same string. */
  private readonly clients = new Map<string, string>();
  private readonly lastGone = new Map<string, Membership>();
  private readonly assigned = new Map<string, Membership>();
  private waiting: Membership[] = [];

  /** The member's latest membership. One that the evidence has not named yet was there already. */
  find(memberId: string, at: number, detail?: Detail): Membership {
    let membership = this.byId.get(memberId);
    if (!membership) {
      const client = clientOf(memberId);
      membership = this.unnamed.get(client) ?? this.add(memberId, at, detail);
      this.unnamed.delete(client);
      membership.memberId = memberId;
      this.byId.set(memberId, membership);
    }
    if (detail?.host) this.describe(memberId, detail);
    else if (detail?.instance) membership.detail ??= detail;
    return membership;
  }

  /** A loading coordinator replays long-gone members too, so its lines describe a member and do not place it. */
  describe(memberId: string, detail: Detail): void {
    this.described.set(clientOf(memberId), detail);
    const membership = this.byId.get(memberId);
    if (membership) membership.detail = detail;
  }

  /** Under KIP-848 a member that drops out comes back with the same id. A classic one never does. */
  arrive(memberId: string, at: number, detail?: Detail): Membership {
    const known = this.byId.get(memberId);
    const returns = known?.to !== undefined && clientOf(memberId) === memberId;
    if (known && !returns) {
      if (known.at === at) known.from ??= at;
      return known;
    }
    const membership = this.enter(this.add(memberId, at, detail));
    this.byId.set(memberId, membership);
    return membership;
  }

  /** A static member's new process, under an id that a later line may give. */
  arriveUnnamed(instance: string, at: number): void {
    this.unnamed.set(instance, this.enter(this.add(instance, at, { instance })));
  }

  /** Returns false if this is only a second line about a departure. */
  depart(membership: Membership, ending: Ending, at: number, exit?: Fact): boolean {
    if (membership.to === undefined) {
      membership.to = membership.goneAt = at;
      membership.ending = ending;
      membership.exit = exit;
      this.open.delete(membership);
      this.lastGone.set(membership.client, membership);
      return true;
    }
    if (at - membership.to <= MEMBERS.sameDeparture && exit && (!membership.exit || exit.type !== 'preparing')) {
      membership.ending = ending;
      membership.exit = exit;
    }
    return false;
  }

  /** Everyone in the group has partitions now. */
  assign(at: number): void {
    for (const membership of this.waiting) {
      if (membership.to !== undefined) continue;
      if (membership.from !== undefined) membership.assignedAt = at;
      if (this.assigned.get(membership.client)?.ending === 'open') this.shared.add(membership.client);
      else this.assigned.set(membership.client, membership);
    }
    this.waiting = [];
  }

  private add(memberId: string, at: number, detail: Detail | undefined): Membership {
    const client = detail?.instance ?? (detail?.anonymous ? detail.clientId! : detail?.clientId || clientOf(memberId));
    if (!this.clients.has(client)) this.clients.set(client, client);
    const membership: Membership = {
      memberId,
      client: this.clients.get(client)!,
      at,
      from: undefined,
      arrivalAssumed: detail?.assumed ?? false,
      assignedAt: undefined,
      reassignedAt: undefined,
      to: undefined,
      goneAt: undefined,
      ending: 'open',
      entry: undefined,
      exit: undefined,
      next: undefined,
      activePeriod: this.activePeriod,
      groupSize: undefined,
      detail: detail?.instance || detail?.host ? detail : undefined,
    };
    this.memberships.push(membership);
    this.open.add(membership);
    this.waiting.push(membership);
    return membership;
  }

  private enter(membership: Membership): Membership {
    membership.from = membership.at;
    const before = this.lastGone.get(membership.client);
    if (before && membership.at - before.to! <= MEMBERS.longestAbsence) before.next ??= membership;
    return membership;
  }
}
