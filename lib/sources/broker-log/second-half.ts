/**
 * Has a second thread read the second half of a long storm's log, while the first thread reads the first half.
 * That changes no result. If the second thread does not finish, for any reason, the first reads on by itself.
 */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PACKAGE_ROOT } from '../../package-root';
import { fileChunks, type InputFile } from '../files/sources';
import type { BrokerLog } from './broker-log';
import { eachFactOf } from './packed-facts';
import { placeToSplit } from './place-to-split';
import type { Half, Job } from './second-thread';

/** The same file, less what the second thread reads. `log` gets the facts of that part directly, and packed. */
export function withSecondThread(file: InputFile, log: BrokerLog, findPlace = placeToSplit): InputFile {
  const { name: path, size = 0 } = file;
  const timesLeftOut: number[] = [];

  async function* chunks(): AsyncIterable<Buffer> {
    const from = await findPlace(file);
    if (from === undefined) return yield* file.chunks();
    const stop = new AbortController();
    const result = readInThread({ path, from, size }, stop.signal).catch(() => undefined);
    try {
      yield* fileChunks(path, 0, from);
      const half = await result;
      if (!half) return yield* fileChunks(path, from);
      for (const group of half.groups) eachFactOf(group, (fact) => log.add(fact));
      for (const fact of half.unpacked) log.add(fact);
      for (const at of half.times) timesLeftOut.push(at);
    } finally {
      stop.abort();
    }
  }
  return { ...file, chunks, timesLeftOut };
}

function readInThread(job: Job, stop: AbortSignal): Promise<Half> {
  return new Promise((resolve, reject) => {
    const thread = new Worker(join(PACKAGE_ROOT, 'dist/bin/second-thread.js'), { workerData: job, execArgv: [] });
    thread.on('message', resolve).on('error', reject).on('exit', reject);
    stop.addEventListener('abort', () => void thread.terminate());
  });
}
