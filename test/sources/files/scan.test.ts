import fc from 'fast-check';
import type { LogRecord, LogTime } from '../../../lib/sources/files/layout/log-record';
import { NeedleSearch } from '../../../lib/sources/files/needle-search';
import { readLogFile } from '../../../lib/sources/files/read-file';
import { fileOf } from '../../support/files';

const START = Date.parse('2026-03-01T00:00:00Z');
const line = (second: number, text: string) =>
  `${new Date(START + second * 1000).toISOString().replace('T', ' ').slice(0, -1)} INFO ${text}`;
const filler = (from: number, count: number) => Array.from({ length: count }, (_, n) => line(from + n, 'Other work'));

function sourceFor(needle: string) {
  const records: (LogRecord & { time: LogTime })[] = [];
  return {
    records,
    needles: [needle],
    wantsContinuation: ({ message }: LogRecord) => message.includes(needle) && message.endsWith(':'),
    read: (record: LogRecord, time: LogTime) =>
      record.message.includes(needle) && records.push({ ...record, time }) > 0,
    end: () => records.length > 0,
  };
}

async function read(lines: string[], needle: string, chunkBytes?: number) {
  const source = sourceFor(needle);
  return { ...(await readLogFile(fileOf(lines.join('\n'), chunkBytes), [source])), records: source.records };
}

/** Each needle that the search finds, going on after its end. */
function hitsIn(text: string, needles: string[], search = new NeedleSearch(needles, Buffer.from(text))) {
  const hits: { needle: number; at: number }[] = [];
  search.each(Buffer.from(text), (needle, at) => {
    hits.push({ needle, at });
    return at + needles[needle].length;
  });
  return hits;
}

test('the search finds only needles, and leaves none between them, among parts of needles and any other bytes', () => {
  const needles = ['GroupCoordinator', 'for group id ', 'aaaaaaaaaaaaa', 'oup for group id'];
  const part = fc.tuple(fc.constantFrom(...needles), fc.nat(18)).map(([word, length]) => word.slice(0, length));
  const property = fc.property(fc.array(fc.oneof(part, fc.string({ maxLength: 60 }))), (parts) => {
    const text = parts.join('');
    const isPlain = (from: number, to?: number) => !needles.some((needle) => text.slice(from, to).includes(needle));
    let from = 0;
    for (const { needle, at } of hitsIn(text, needles)) {
      if (at < from || !text.startsWith(needles[needle], at) || !isPlain(from, at)) return false;
      from = at + needles[needle].length;
    }
    return isPlain(from);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a needle that would slow the search is refused', () => {
  expect(() => new NeedleSearch(['Group'])).toThrow('"Group" has fewer than 13 characters');
});

test('the search finds a needle at every distance from either end of a block', () => {
  const search = new NeedleSearch(['GroupMetadata']);
  for (let before = 0; before < 60; before++) {
    for (let after = 0; after < 60; after++) {
      const text = `${'.'.repeat(before)}GroupMetadata${'.'.repeat(after)}`;
      expect(hitsIn(text, ['GroupMetadata'], search)).toEqual([{ needle: 0, at: before }]);
    }
  }
});

test('a needle counts only with its companion after it in the line, and hides no other needle', async () => {
  const [source, other] = [
    { ...sourceFor('leading needle'), companions: { 'leading needle': 'mate' } },
    sourceFor('second needle'),
  ];
  const texts = ['A leading needle', 'A mate', 'A mate, a leading needle', 'A leading needle, a mate'];
  await readLogFile(fileOf(texts.map((text, n) => line(n, text)).join('\n')), [source]);
  expect(source.records.map(({ message }) => message)).toEqual(['A leading needle, a mate']);
  await readLogFile(fileOf(line(0, 'A leading needle, a second needle')), [other, source]);
  expect(other.records).toHaveLength(1);
});

test('one pass gives each source its own lines, and each says whether the file was its kind', async () => {
  const sources = [sourceFor('leading needle'), sourceFor('second needle'), sourceFor('missing needle')];
  const log = [line(0, 'A second needle'), line(1, 'No needle'), line(2, 'A leading needle')].join('\n');
  expect(await readLogFile(fileOf(log), sources)).toMatchObject({ recognized: true, from: START, to: START + 2000 });
  expect(sources.map(({ records }) => records.map(({ message }) => message))).toEqual([
    ['A leading needle'],
    ['A second needle'],
    [],
  ]);
  expect(await readLogFile(fileOf(log), [sourceFor('missing needle')])).toMatchObject({ recognized: false });
});

describe('a record of several lines', () => {
  const dump = (pod: string) => [
    line(5000, 'Config values:'),
    `\tclient.id = ${pod}`,
    '\tgroup.id = g',
    line(5001, 'Up'),
  ];
  const whole = (pod: string) => ({ stream: pod, continuation: [`\tclient.id = ${pod}`, '\tgroup.id = g'] });

  test.each([7, 100, 2 ** 20])('is whole when pods take turns, in chunks of %d bytes', async (chunkBytes) => {
    const mixed = dump('a').flatMap((text, n) => [`a  | ${text}`, `b  | ${dump('b')[n]}`]);
    const { records } = await read([...filler(0, 2000), ...mixed], 'Config values', chunkBytes);
    expect(records).toMatchObject([whole('a'), whole('b')]);
  });

  test('is whole when an export has a row for each line, with the newest first', async () => {
    const rows = dump('a').map((text, n) => ({ '@timestamp': START + n, '@message': text, '@logStream': 'a' }));
    expect((await read([JSON.stringify(rows.reverse())], 'Config values')).records).toMatchObject([whole('a')]);
  });

  test('ends with the input', async () => {
    expect((await read(dump('').slice(0, 3), 'Config values')).records).toMatchObject([
      { continuation: ['\tclient.id =', '\tgroup.id = g'] },
    ]);
  });
});

test('a line of a stack trace is given the time of the record that it belongs to', async () => {
  const lines = [...filler(0, 9), 'a.Failure: x', '\tat a.B.c', 'Caused by: a.CommitFailedException', ...filler(20, 3)];
  expect((await read(lines, 'CommitFailedException')).records).toMatchObject([{ at: NaN, time: { at: START + 8000 } }]);
});

test.each<[string, string[]]>([
  ['in order', filler(0, 30_000)],
  ['newest first', filler(0, 30_000).reverse()],
  ['appended to a later log', [...filler(15_000, 15_000), ...filler(0, 15_000)]],
  ['ending in a stack trace', [...filler(0, 30_000), ...Array(300).fill('\tat a.B.c(B.java:1)')]],
])('the span of a log %s reaches from its oldest line to its newest', async (_name, lines) => {
  expect(await read(lines, 'no such needle')).toMatchObject({ from: START, to: START + 29_999_000 });
});
