/** Whether a file is read sooner by two threads, and where the second would begin. */
import { availableParallelism } from 'node:os';
import { exportFormat } from '../files/formats/exports';
import { stockRecord } from '../files/layout/stock';
import { fileChunks, type InputFile } from '../files/sources';

/** With fewer of the coordinator's lines, a second thread takes as long to warm up as it saves. */
const LEAST_LINES = 250_000;
/** A smaller file cannot hold so many. */
const LEAST_BYTES = 32 * 1024 * 1024;
/** The second thread starts later, and must hand over its facts, so the first takes a little more than half. */
const FIRST_SHARE = 0.53;
const SAMPLE_BYTES = 64 * 1024;

/** The start of a record near the middle. Only plain text in Kafka's own layout is sure to be read the same from there. */
export async function placeToSplit(
  { name: path, size = 0 }: InputFile,
  cores = availableParallelism(),
): Promise<number | undefined> {
  if (size < LEAST_BYTES || cores < 2) return undefined;
  const head = await sampleAt(path, 0);
  if (!stockRecord(head.split('\n', 1)[0]!) || exportFormat(head)) return undefined;

  const middle = Math.floor(size * FIRST_SHARE);
  const text = await sampleAt(path, middle);
  const [, ...lines] = text.split('\n');
  const own = lines.filter((line) => stockRecord(line)?.message.startsWith('[GroupCoordinator'));
  return (own.length * size) / SAMPLE_BYTES < LEAST_LINES ? undefined : middle + text.indexOf(`\n${own[0]}`) + 1;
}

/** With one character for each byte. */
async function sampleAt(path: string, from: number): Promise<string> {
  for await (const chunk of fileChunks(path, from, from + SAMPLE_BYTES)) return chunk.toString('latin1');
  return '';
}
