/** Goes through a log that has a record on each line. */
import { blocksOf } from './blocks';
import { addCandidates } from './candidates';
import { contentWith, type Content } from './content';
import type { Decoded } from './decode';
import { newestTime } from './newest-time';

/** What a stretch of a log holds. */
export interface Scanned {
  /** Of the log so far. */
  content: Content;
  newestAt: number;
  /** Those that may be of use. */
  lines: string[];
}

/** A stretch ends once it has this many lines of use, or this many bytes. */
const [STRETCH_LINES, STRETCH_BYTES] = [128, 4 * 1024 * 1024];

/** A short log may be several pasted together, so its blocks are sampled closely. */
const SHORT_BYTES = 1024 * 1024;

export async function* scanned(input: Decoded): AsyncIterable<Scanned> {
  let stretch: Scanned = { content: 'nothing', newestAt: -Infinity, lines: [] };
  let [from, to] = [0, 0];
  for await (const blocks of blocksOf(input)) {
    for (const block of blocks) {
      if (stretch.content !== 'broker') stretch.content = contentWith(stretch.content, block.toString());
      stretch.newestAt = Math.max(stretch.newestAt, newestTime(block, to < SHORT_BYTES ? 8 : 1));
      addCandidates(block, stretch.lines);
      to += block.length;
    }
    if (stretch.lines.length < STRETCH_LINES && to - from < STRETCH_BYTES) continue;
    yield stretch;
    [stretch, from] = [{ ...stretch, lines: [] }, to];
  }
  yield stretch;
}
