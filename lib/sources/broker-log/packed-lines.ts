/** The text of many lines, as bytes, outside the heap. */

const LENGTH_BYTES = 4;
/** A longer line gets a page of its own, and is at its start. */
const PAGE_BYTES = 1024 * 1024;

export class PackedLines {
  readonly pages: Buffer[] = [];
  private used = PAGE_BYTES;

  /** Returns the line's place. */
  add(line: string): number {
    // No character takes over three bytes, which spares lines from being measured.
    const most = LENGTH_BYTES + 3 * line.length;
    if (this.used + most > PAGE_BYTES) {
      this.pages.push(Buffer.allocUnsafe(Math.max(PAGE_BYTES, LENGTH_BYTES + Buffer.byteLength(line))));
      this.used = 0;
    }
    const [page, start] = [this.pages.length - 1, this.used];
    const length = this.pages[page]!.write(line, start + LENGTH_BYTES);
    this.used = this.pages[page]!.writeUInt32LE(length, start) + length;
    return page * PAGE_BYTES + start;
  }
}

/** @param pages Those of a `PackedLines`. From another thread, they are no longer Buffers. */
export function lineAt(pages: readonly Uint8Array[], place: number): string {
  const { buffer, byteOffset } = pages[Math.floor(place / PAGE_BYTES)]!;
  const bytes = Buffer.from(buffer, byteOffset + (place % PAGE_BYTES));
  return bytes.toString('utf8', LENGTH_BYTES, LENGTH_BYTES + bytes.readUInt32LE());
}
