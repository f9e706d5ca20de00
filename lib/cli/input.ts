/** Reads what the arguments name, from files or from CloudWatch Logs. */
import { rendererFor } from '../messages/render';
import type { Coverage, Span } from '../model/evidence';
import type { Fact } from '../model/facts';
import { matchesAny } from '../model/group-pattern';
import { InputError } from '../model/input-error';
import { HOUR } from '../model/time';
import { BrokerLog } from '../sources/broker-log/broker-log';
import { withSecondThread } from '../sources/broker-log/second-half';
import { ClientLogReader } from '../sources/client-log/reader';
import type { LogSource } from '../sources/files/log-source';
import { Scan } from '../sources/files/scan';
import type { InputFile } from '../sources/files/sources';
import type { CloudWatchQuery } from './cloudwatch';
import type { InputOptions } from './input-options';
import { Progress } from './progress';
import { readPaths, UNDATED } from './read-paths';

export { addInputOptions, type InputOptions } from './input-options';

/** Each takes up to about 400 bytes while its group is diagnosed. This many fit Node's default heap. */
export const MAX_EVENTS = 4_000_000;
const DEFAULT_SPAN = HOUR;

/** What else the caller can take. */
interface Taker {
  /** Without it, a consumer's log is refused. */
  clients?: ClientLogReader;
  /** Facts that are packed already, in any order. They keep no line that a report never shows. */
  packed?: boolean;
}

/** Calls back with each fact of the input. Returns the time of its last broker line. */
export async function readInput(
  paths: string[],
  options: InputOptions,
  onEvent: (event: Fact) => void,
  { clients, packed }: Taker = {},
): Promise<{ lastAt: number; coverage: Coverage[] }> {
  const { since = -Infinity, until = Infinity, group: wanted } = options;
  if (since >= until) throw new InputError('--since must be before --until.');
  if (paths.length > 0 && options.logGroup) throw new InputError('Give either paths or --log-group, not both.');
  let [events, firstAt] = [0, Infinity];
  const brokerLog = new BrokerLog((event) => {
    if (event.at < firstAt) firstAt = event.at;
    if (event.at < since || event.at > until) return;
    if (wanted && event.group !== undefined && !matchesAny(wanted, event.group)) return;
    if ((event.group !== undefined || event.type === 'unknown') && ++events > MAX_EVENTS) {
      throw new InputError(
        `the input holds over ${MAX_EVENTS.toLocaleString('en-GB')} coordinator lines. Narrow it with --since, --until or --group.`,
      );
    }
    onEvent(event);
  });

  const unwanted = new ClientLogReader({ since: Infinity, until: -Infinity, group: () => false });
  const sources: LogSource[] = [brokerLog, clients ?? unwanted];
  const prepare = (file: InputFile): InputFile => (packed ? withSecondThread(file, brokerLog) : file);
  const progress = new Progress();
  try {
    await (paths.length > 0 ? readPaths(paths, sources, progress, prepare) : readLogGroups(options, sources, progress));
  } finally {
    progress.clear();
  }
  const { lastAt } = brokerLog;
  if (lastAt === -Infinity && clients?.recognized) return { lastAt, coverage: [] };
  if (unwanted.recognized && lastAt === -Infinity)
    throw new InputError(
      "The input is a consumer's log. This command needs the brokers' logs, and analyze takes both.",
    );
  if (lastAt === -Infinity) throw new InputError(`The input ${UNDATED}.`);
  const moment = (at: number): string => rendererFor({ timeZone: options.timeZone }).moment(at);
  if (lastAt < since) throw new InputError(`The log ends at ${moment(lastAt)}, before --since (${moment(since)}).`);
  if (firstAt > until && firstAt < Infinity)
    throw new InputError(`The log begins at ${moment(firstAt)}, after --until (${moment(until)}).`);
  const coverage = brokerLog.coverage
    .map((input) => ({ ...input, from: Math.max(input.from, since), to: Math.min(input.to, until) }))
    .filter(({ from, to }) => from <= to);
  return { lastAt: Math.min(lastAt, until), coverage };
}

/** The span that a log group is searched for. */
export function searchedSpan({ until = Date.now(), since = until - DEFAULT_SPAN }: InputOptions): Span {
  return { from: since, to: until };
}

async function readLogGroups(options: InputOptions, sources: LogSource[], progress: Progress): Promise<void> {
  if (!options.logGroup && !options.clusterArn) {
    throw new InputError(
      "Give a broker's or a consumer's log (a file, a folder, or - for standard input), or --log-group or --cluster-arn.",
    );
  }
  const { from: since, to: until } = searchedSpan(options);
  // With no name, it is the cluster's own log group.
  for (const logGroup of new Set(options.logGroup ?? [undefined])) {
    await readLogGroup({ ...options, logGroup, since, until }, sources, progress);
  }
}

export async function readLogGroup(query: CloudWatchQuery, sources: LogSource[], progress: Progress): Promise<void> {
  const { cloudWatchRecords } = await import('./cloudwatch.js');
  const scan = new Scan(query.logGroup ?? query.clusterArn!, sources);
  let lines = 0;
  for await (const records of cloudWatchRecords(query)) {
    scan.addRecords(records);
    lines += records.length;
    progress.update(() => `Reading CloudWatch Logs, lines so far: ${lines.toLocaleString('en-GB')}`);
  }
  scan.end();
}
