/** One pass over one input. Only the lines that hold a source's needle are decoded and offered to the sources. */
import { withoutDrillLines } from '../../model/drill';
import { lineEnd, lineStart } from './blocks';
import { Dispatcher } from './dispatcher';
import { hasTime, type Envelope, type LogRecord } from './layout/log-record';
import { parseRecord } from './layout/parse-record';
import type { ExportRecord } from './formats/exports';
import { LineFinder } from './line-finder';
import type { InputSummary, LogSource } from './log-source';
import { Span } from './span';

const HEAD_LENGTH = 256 * 1024;
/** How far back a line with no time, as in a stack trace, looks for one. */
const LOOK_BACK_LINES = 200;

export class Scan {
  private readonly finder: LineFinder;
  private readonly dispatcher: Dispatcher;
  private readonly span = new Span();
  private head = '';

  constructor(
    private readonly name: string,
    private readonly sources: readonly LogSource[],
  ) {
    this.finder = new LineFinder(sources);
    this.dispatcher = new Dispatcher(sources);
  }

  /** The next whole lines of a plain log. */
  addBlock(block: Buffer): void {
    this.span.sample(block);
    this.addLines(block);
  }

  /** Rows of an export, or events from CloudWatch Logs. Each may hold several lines. */
  addRecords(records: Iterable<ExportRecord>): void {
    for (const { message, ...envelope } of records) {
      const first = parseRecord(message.split('\n', 1)[0]!, envelope);
      this.span.add(first.at);
      this.dispatcher.passTime(first);
      const block = Buffer.from(`${message.trimEnd()}\n`);
      this.addLines(block, envelope);
    }
  }

  /**
   * Tells the sources that the input has ended. `recognized` says whether it was a log of any of them.
   *
   * @param otherTimes Of the input's lines that were not added here.
   */
  end(otherTimes: readonly number[] = []): InputSummary & { recognized: boolean } {
    this.dispatcher.end();
    for (const at of otherTimes) this.span.add(at);
    const times = this.span.end();
    const input = { name: this.name, head: this.head, ...times.range(), times };
    return { ...input, recognized: this.sources.filter((source) => source.end(input)).length > 0 };
  }

  private addLines(block: Buffer, envelope?: Envelope): void {
    if (this.head.length < HEAD_LENGTH) {
      this.head += withoutDrillLines(block.toString('utf8', 0, HEAD_LENGTH).replaceAll('\0', ''));
    }
    const lines = this.finder.linesIn(block);
    // The lines before this place have been dealt with.
    let done = 0;
    for (let n = 0; n < lines.length; n += 2) {
      const [start, end] = [lines[n]!, lines[n + 1]!];
      done = this.continueRecords(block, done, start, envelope);
      const record = parseRecord(block.toString('utf8', start, end), envelope);
      if (hasTime(record)) this.span.add(record.at);
      else this.lookBackForTime(block.subarray(done, start));
      this.dispatcher.add(record, true);
      done = end + 1;
    }
    this.continueRecords(block, done, block.length, envelope);
  }

  /** Adds lines with no needle for as long as a record may go on in them. Returns where it stopped. */
  private continueRecords(block: Buffer, from: number, to: number, envelope?: Envelope): number {
    while (from < to && this.dispatcher.waiting) {
      const end = lineEnd(block, from);
      this.dispatcher.add(parseRecord(block.toString('utf8', from, end), envelope), false);
      from = end + 1;
    }
    return from;
  }

  private lookBackForTime(before: Buffer): void {
    let record: LogRecord | undefined;
    for (let end = before.length - 1, n = 0; end > 0 && n < LOOK_BACK_LINES && !(record && hasTime(record)); n++) {
      const start = lineStart(before, end);
      record = parseRecord(before.toString('utf8', start, end));
      end = start - 1;
    }
    if (record) this.dispatcher.passTime(record);
  }
}
