/** What the second thread does with its half of a broker's log. An error leaves that half to the first thread. */
import { parentPort, workerData } from 'node:worker_threads';
import type { Fact } from '../../model/facts';
import { ClientLogReader } from '../client-log/reader';
import { blocksOf } from '../files/blocks';
import { decoded } from '../files/decode';
import type { LogRecord, LogTime } from '../files/layout/log-record';
import { Scan } from '../files/scan';
import { counted, fileChunks } from '../files/sources';
import { BrokerLog } from './broker-log';
import { buffersOf, packedStores, type PackedFacts } from './packed-facts';
import type { PackedGroup } from './packed-row';

export interface Job {
  path: string;
  from: number;
  /** Of the whole file, when the first thread found it. */
  size: number;
}

export interface Half {
  groups: PackedGroup[];
  /** The facts that belong to no group's history. */
  unpacked: Fact[];
  /** Enough times to give the span that the half covers. */
  times: number[];
}

/** Facts that `--since` or `--group` will drop are held here too. This many take about 200 MB. */
const MAX_FACTS = 1_000_000;
/** Passing one of these to the first thread takes longer than reading its line there. */
const MAX_UNPACKED = 20_000;

/** A consumer's line gets its group and its date from those before it, so one thread must read them all. */
class NoConsumerLines extends ClientLogReader {
  override read(record: LogRecord, time: LogTime): boolean {
    if (super.read(record, time)) throw new Error("The log has a consumer's lines too.");
    return false;
  }
}

export async function readForParent(): Promise<void> {
  const half = await readHalf(workerData as Job);
  parentPort!.postMessage(half, buffersOf(half.groups));
}

async function readHalf({ path, from, size }: Job): Promise<Half> {
  const [stores, newStore] = [new Map<string, PackedFacts>(), packedStores()];
  const unpacked: Fact[] = [];
  let [facts, bytes] = [0, 0];
  const log = new BrokerLog((fact) => {
    if (++facts > MAX_FACTS || unpacked.length > MAX_UNPACKED) throw new Error('The half has too many facts.');
    if (fact.group === undefined || fact.type === 'unknown') return void unpacked.push(fact);
    let store = stores.get(fact.group);
    if (!store) stores.set(fact.group, (store = newStore(fact.group)));
    store.push(fact);
  });

  const scan = new Scan(path, [log, new NoConsumerLines()]);
  const input = await decoded(counted(fileChunks(path, from), (position) => (bytes = position)));
  for await (const block of blocksOf(input)) scan.addBlock(block);
  const times = scan.end().times.samples();
  if (from + bytes < size) throw new Error('The file was rotated.');
  return { groups: [...stores.values()].map(({ packed }) => packed), unpacked, times };
}
