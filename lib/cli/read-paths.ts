/** Reads files, folders and standard input, and says why a file was of no use. */
import { InputError } from '../model/input-error';
import { printable } from '../model/untrusted';
import { hasBrokerLine } from '../sources/broker-log/broker-log';
import type { InputSummary, LogSource } from '../sources/files/log-source';
import { readLogFile } from '../sources/files/read-file';
import { filesOf, type InputFile } from '../sources/files/sources';
import type { Progress } from './progress';

export const UNDATED =
  'has broker lines, but with no date such as 2026-03-01 01:23:45 on them. Export the log with its times';
const CLIENT_LINE =
  /\[(?:Consumer|Producer) (?:instanceId|clientId)=|org\.apache\.kafka\.clients|o\.a\.k\.c\.|kafkajs|rdkafka|#consumer-\d|sarama|kafka\.consumer|kafka\.coordinator\b/i;

/** Why no source recognized a file, by its first lines. The first that fits is the most worth saying. */
const WHY_NOT: [fits: (head: string) => boolean, why: string][] = [
  [hasBrokerLine, UNDATED],
  [
    (head) => CLIENT_LINE.test(head),
    "looks like a client's log, but has no line about a consumer's group. Give a longer one at the INFO level, or the broker's log",
  ],
  [
    (head) => head.trim() !== '',
    "holds no line of a Kafka broker or consumer. Give the broker's server.log, a consumer's log, or MSK's broker log group with --log-group",
  ],
  [() => true, 'is empty'],
];

/** @param prepare Gives the file that is read in each one's place. */
export async function readPaths(
  paths: string[],
  sources: LogSource[],
  progress: Progress,
  prepare: (file: InputFile) => InputFile,
): Promise<void> {
  const files = await filesOf(paths, (link) =>
    console.error(printable(`Skipped: ${link} is a link that leads nowhere.`)),
  );
  if (files.length === 0) throw new InputError(`${paths.join(', ')}: the folder is empty.`);
  const total = files.reduce((sum, { size = 0 }) => sum + size, 0);
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);
  let done = 0;
  const skipped: Skipped[] = [];
  for (const file of files) {
    const before = done;
    const input = await readLogFile(prepare(file), sources, (position) => {
      done = before + position;
      progress.update(() => `Reading: ${megabytes(done)}${done <= total ? ` of ${megabytes(total)}` : ''} MB`);
    });
    done = Math.max(done, before + (file.size ?? 0));
    if (!input.recognized) skipped.push(whySkipped(input));
  }
  progress.clear();

  if (skipped.length === files.length) {
    const [{ name, why }] = skipped.sort((a, b) => a.rank - b.rank) as [Skipped];
    throw new InputError(
      `${files.length > 1 ? `None of the ${files.length} files is a broker's or a consumer's log: ` : ''}${name} ${why}.`,
    );
  }
  // A folder may hold anything. A file that was named, or that has broker lines, was meant to count.
  for (const { name, why } of skipped) {
    if (why === UNDATED || paths.includes(name)) console.error(printable(`Skipped: ${name} ${why}.`));
  }
}

interface Skipped {
  name: string;
  why: string;
  rank: number;
}

function whySkipped({ name, head }: InputSummary): Skipped {
  const rank = WHY_NOT.findIndex(([fits]) => fits(head));
  return { name, why: WHY_NOT[rank]![1], rank };
}
