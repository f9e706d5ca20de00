/** Reads a file or standard input, in whatever form, for several sources at once. */
import { InputError } from '../../model/input-error';
import { blocksOf } from './blocks';
import { decoded } from './decode';
import { exportFormat, MAX_EXPORT_BYTES, type ExportRecord } from './formats/exports';
import type { LogSource } from './log-source';
import { Scan } from './scan';
import { counted, namedError, type InputFile } from './sources';

/** Throws an `InputError` that names the file if it cannot be read. */
export async function readLogFile(
  file: InputFile,
  sources: readonly LogSource[],
  onPosition: (bytes: number) => void = () => undefined,
): Promise<ReturnType<Scan['end']>> {
  const scan = new Scan(file.name, sources);
  try {
    const input = await decoded(counted(file.chunks(), onPosition));
    const format = exportFormat(input.head.toString());
    if (format) scan.addRecords(oldestFirst([...format.records(await whole(input.chunks, format.name, file.size))]));
    else for await (const block of blocksOf(input)) scan.addBlock(block);
    return scan.end(file.timesLeftOut);
  } catch (error) {
    throw namedError(file.name, error);
  }
}

/** Logs Insights lists the newest first, which puts the lines that continue a record before it. */
function oldestFirst(records: ExportRecord[]): ExportRecord[] {
  return (records[0]?.timestamp ?? NaN) > (records.at(-1)?.timestamp ?? NaN) ? records.reverse() : records;
}

async function whole(chunks: AsyncIterable<Buffer>, format: string, size = 0): Promise<string> {
  const parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    if (Math.max(size, (length += chunk.length)) > MAX_EXPORT_BYTES) {
      throw new InputError(
        `this ${format} is larger than ${MAX_EXPORT_BYTES / 2 ** 20} MiB, the limit for a file that is read whole. Export a shorter time, or use --log-group.`,
      );
    }
    parts.push(Buffer.from(chunk));
  }
  return Buffer.concat(parts).toString();
}
