import { HOUR } from '../model/time';

/** A few times this far from all the others come from a wrong clock, or were pasted from another log. */
const STRAY = { gap: HOUR, times: 3 };

/** Times that are close together. */
interface Run {
  from: number;
  to: number;
  /** Different ones, counted only until there are too many to be strays. */
  times: Set<number>;
}

/** From the oldest to the newest of some times, in any order, without the strays at either end. */
export class TimeRange {
  private readonly byHour = new Map<number, Run>();

  add(at: number): void {
    if (!Number.isFinite(at)) return;
    const hour = Math.floor(at / STRAY.gap);
    let run = this.byHour.get(hour);
    if (!run) this.byHour.set(hour, (run = { from: at, to: at, times: new Set() }));
    if (at < run.from) run.from = at;
    if (at > run.to) run.to = at;
    if (run.times.size <= STRAY.times) run.times.add(at);
  }

  addAll(other: TimeRange): void {
    for (const at of other.samples()) this.add(at);
  }

  /** A few of the times, which give the same range as all of them. */
  samples(): number[] {
    return [...this.byHour.values()].flatMap(({ from, to, times }) => [from, to, ...times]);
  }

  /** With no time, Infinity and -Infinity. */
  range(): { from: number; to: number } {
    const runs: Run[] = [];
    for (const run of [...this.byHour.values()].sort((a, b) => a.from - b.from)) {
      const last = runs.at(-1);
      if (!last || run.from - last.to > STRAY.gap) runs.push({ ...run });
      else [last.to, last.times] = [run.to, new Set([...last.times, ...run.times].slice(0, STRAY.times + 1))];
    }
    const sound = runs.filter(({ times }) => times.size > STRAY.times);
    // Where lines are sparse throughout, a gap is no sign of a wrong clock.
    const strays = runs.reduce((count, run) => count + (sound.includes(run) ? 0 : run.times.size), 0);
    const kept = sound.length > 0 && strays <= 2 * STRAY.times ? sound : runs;
    return { from: kept[0]?.from ?? Infinity, to: kept.at(-1)?.to ?? -Infinity };
  }
}
