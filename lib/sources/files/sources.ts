/** Files, folders and standard input, as streams of bytes. */
import { readSync } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../../model/input-error';
import { STANDARD_INPUT } from '../../model/input-name';

export interface InputFile {
  name: string;
  /** In bytes, if it is known. */
  size?: number;
  /** A chunk is overwritten by the next, so whoever keeps one copies it. */
  chunks(): AsyncIterable<Buffer>;
  /** Times of lines that `chunks` left out, because another thread read them. */
  timesLeftOut?: readonly number[];
}

const CHUNK_BYTES = 1024 * 1024;

/** A link whose target is gone, or links that lead to each other. */
const LEADS_NOWHERE = ['ENOENT', 'ENOTDIR', 'ELOOP'];

/** `-` is standard input. A folder stands for every file below it that is not hidden. */
export async function filesOf(paths: string[], onDeadLink: (path: string) => void): Promise<InputFile[]> {
  const files: InputFile[] = [];
  const folders = new Set<string>();

  async function collect(path: string, named: boolean): Promise<void> {
    try {
      const stats = await stat(path);
      const file = { name: path, chunks: () => fileChunks(path) };
      if (stats.isFile()) files.push({ ...file, size: stats.size });
      else if (stats.isDirectory()) await collectFolder(path, `${stats.dev}:${stats.ino}`);
      // A pipe that was named is input. One that lies in a folder would block forever.
      else if (named) files.push(file);
    } catch (error) {
      if (!named && LEADS_NOWHERE.includes((error as NodeJS.ErrnoException).code ?? '')) onDeadLink(path);
      else throw error instanceof InputError ? error : namedError(path, error);
    }
  }

  async function collectFolder(path: string, identity: string): Promise<void> {
    // Links can lead in a circle.
    if (folders.has(identity)) return;
    folders.add(identity);
    for (const name of (await readdir(path)).sort()) if (!name.startsWith('.')) await collect(join(path, name), false);
  }

  for (const path of new Set(paths)) {
    if (path === '-') files.push({ name: STANDARD_INPUT, chunks: () => process.stdin });
    else await collect(path, true);
  }
  return files;
}

/** The bytes from one place up to another. From 0, no read names its place, so that a pipe works too. */
export async function* fileChunks(path: string, from = 0, to = Infinity): AsyncIterable<Buffer> {
  const file = await open(path);
  // One buffer for the whole file, filled in this thread: a new buffer or a hand-over costs more than searching it.
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let at = from, length; at < to; at += length) {
      length = readSync(file.fd, buffer, 0, Math.min(CHUNK_BYTES, to - at), from > 0 ? at : null);
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    await file.close();
  }
}

/** The same chunks. `onPosition` is told how many bytes there have been. */
export async function* counted(
  chunks: AsyncIterable<Buffer>,
  onPosition: (bytes: number) => void,
): AsyncGenerator<Buffer, void> {
  let position = 0;
  for await (const chunk of chunks) {
    onPosition((position += chunk.length));
    yield chunk;
  }
}

/** Says in a line what went wrong with a file. Any other error is returned as it is. */
export function namedError(name: string, error: unknown): unknown {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  if (error instanceof InputError) return new InputError(`${name}: ${message}`);
  if (code === 'Z_BUF_ERROR') {
    return new InputError(
      `${name}: the gzip file is cut off. Fetch it again, or read what is there with: gzip -dc FILE | rebalance-doctor analyze -`,
    );
  }
  if (code.startsWith('Z_')) return new InputError(`${name}: the gzip file is damaged (${message}).`);
  const description = getSystemErrorMap().get(errno)?.[1];
  return description ? new InputError(`${name}: ${description}.`) : error;
}
