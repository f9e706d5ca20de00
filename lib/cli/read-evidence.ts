/** Reads the brokers' and the consumers' logs that the arguments name, as one body of evidence. */
import type { Coverage, Evidence, GroupFacts, Span } from '../model/evidence';
import { matchesAny } from '../model/group-pattern';
import { rendererFor } from '../messages/render';
import { InputError } from '../model/input-error';
import { least, most } from '../model/series';
import { printable } from '../model/untrusted';
import { packedStores } from '../sources/broker-log/packed-facts';
import { ClientLogReader, type ClientLog } from '../sources/client-log/reader';
import { EVERYTHING } from '../sources/client-log/wanted';
import { withClientLogs } from '../sources/client-log/with-client-logs';
import { FactCollector } from '../sources/evidence/collector';
import type { CloudWatchQuery } from './cloudwatch';
import { readInput, readLogGroup, searchedSpan, type InputOptions } from './input';
import { Progress } from './progress';

export interface EvidenceOptions extends InputOptions {
  clientLogGroup?: string[];
}

/** `now` is the time of the last line, or the end of the span that the consumers' log groups were searched for. */
export async function readEvidence(
  paths: string[],
  options: EvidenceOptions,
): Promise<{ evidence: Evidence; now: number }> {
  const { since = -Infinity, until = Infinity, group: patterns, clientLogGroup } = options;
  const wanted = { since, until, group: (name: string) => !patterns || matchesAny(patterns, name) };
  const facts = new FactCollector(packedStores());
  const clients = new ClientLogReader(wanted);
  const alone = clientLogGroup && paths.length === 0 && !options.logGroup && !options.clusterArn;
  // In a shared log group, it takes the other groups' facts to tell that a line which names no group is theirs.
  const toRead = clientLogGroup ? { ...options, group: undefined } : options;
  const { lastAt, coverage } = alone
    ? { lastAt: -Infinity, coverage: [] }
    : await readInput(paths, toRead, (fact) => facts.add(fact), { clients, packed: true });
  const searched = await readClientLogGroups(options, spanFor(options, paths.length > 0 ? coverage : []), alone);

  const joined = withClientLogs(facts.evidence(coverage), [...clients.logs, ...searched], { now: Date.now(), wanted });
  function* groups(): Iterable<GroupFacts> {
    for (const each of joined.groups()) {
      if (wanted.group(each.group) || (each.groupUnknown && coverage.length === 0)) yield each;
    }
  }
  const ends = joined.coverage.flatMap(({ source, to }) => (source === 'client-log' ? to : []));
  return { evidence: clientLogGroup ? { ...joined, groups } : joined, now: Math.max(lastAt, most(ends) ?? -Infinity) };
}

/** Beside the brokers' files, the consumers' lines of the same time are wanted. */
function spanFor(options: InputOptions, files: Coverage[]): Span {
  const [from, to] = [least(files.map((file) => file.from)), most(files.map((file) => file.to))];
  const span = searchedSpan({ since: from ?? options.since, until: to ?? options.until });
  return { from: span.from, to: Math.min(span.to, Date.now()) };
}

/** @param alone There is no other input. Otherwise the brokers' log still says much, so a log group may be skipped. */
async function readClientLogGroups(options: EvidenceOptions, span: Span, alone = false): Promise<ClientLog[]> {
  const [logs, skipped]: [ClientLog[][], string[]] = [[], []];
  for (const logGroup of new Set(options.clientLogGroup)) {
    try {
      logs.push(await readClientLogGroup({ ...options, logGroup, since: span.from, until: span.to }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(error.message);
    }
  }
  if (alone && logs.length === 0) throw new InputError(skipped.join(' '));
  for (const why of skipped) console.error(`Skipped: ${why}`);
  return logs.flat();
}

async function readClientLogGroup(query: CloudWatchQuery & { logGroup: string }): Promise<ClientLog[]> {
  const { logGroup, since, until, timeZone } = query;
  const reader = new ClientLogReader(EVERYTHING, { from: since, to: until });
  const progress = new Progress();
  await readLogGroup({ ...query, ofClients: true }, [reader], progress).finally(() => progress.clear());
  if (reader.recognized) return reader.logs;
  const [from, to] = [since, until].map((at) => rendererFor({ timeZone }).moment(at));
  throw new InputError(
    `${printable(logGroup)} has no line of a Kafka consumer between ${from} and ${to}. Try an earlier --since.`,
  );
}
