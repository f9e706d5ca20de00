/** Finds the lines of an input that some source may have a use for, without decoding the others. */
import { lineEnd, lineStart } from './blocks';
import type { LogSource } from './log-source';
import { NeedleSearch, SAMPLE_BYTES } from './needle-search';

type Sought = Pick<LogSource, 'needles' | 'companions' | 'passOver'>;

interface Needle {
  text: string;
  companion?: Buffer;
  passOver?: boolean;
}

/** A paste through a chat or a web page can double each space, or make it a no-break space. */
const asPasted = (needle: string): string[] => [
  ...new Set([' ', '  ', '\u00a0'].map((to) => needle.replaceAll(' ', to))),
];

function needlesOf({ needles, companions = {}, passOver = [] }: Sought): Needle[] {
  const wanted = needles.flatMap((needle) => {
    const companion = companions[needle] ? Buffer.from(companions[needle]) : undefined;
    return asPasted(needle).map((text) => ({ text, companion }));
  });
  return [...wanted, ...passOver.map((text) => ({ text, passOver: true }))];
}

export class LineFinder {
  private readonly needles: Needle[];
  private search?: NeedleSearch;
  private bytes = 0;
  private refitAt = 0;

  constructor(sources: readonly Sought[]) {
    this.needles = sources.flatMap(needlesOf);
  }

  /** Takes the next block of whole lines. Returns the start and then the end of each line, without its newline. */
  linesIn(block: Buffer): number[] {
    const lines: number[] = [];
    this.searchFor(block).each(block, (needle, at) => {
      const { companion, passOver } = this.needles[needle]!;
      const end = lineEnd(block, at);
      if (companion && !block.subarray(at, end).includes(companion)) return at + 1;
      if (!passOver) lines.push(lineStart(block, at), end);
      return end;
    });
    return lines;
  }

  /** The search is fitted again each time the input has grown sixteenfold, since a log's start is not like its rest. */
  private searchFor(block: Buffer): NeedleSearch {
    this.bytes += block.length;
    if (!this.search || (this.bytes > this.refitAt && block.length >= SAMPLE_BYTES)) {
      const texts = this.needles.map(({ text }) => text);
      this.search = new NeedleSearch(texts, block);
      this.refitAt = 16 * this.bytes;
    }
    return this.search;
  }
}
