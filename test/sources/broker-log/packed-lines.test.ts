import { lineAt, PackedLines } from '../../../lib/sources/broker-log/packed-lines';

test('every line comes back as it was, across pages and when it is longer than one', () => {
  const usual = Array.from({ length: 9000 }, (_, n) => `${n} 注文 😀 ${'x'.repeat(n % 400)}`);
  const lines = ['', ...usual, '注'.repeat(400_000), '', 'y'.repeat(2 ** 20 - 4), '', 'z'.repeat(500_000), 'last'];
  const packed = new PackedLines();
  const places = lines.map((line) => packed.add(line));
  expect(places.filter((place, n) => lineAt(packed.pages, place) !== lines[n])).toEqual([]);
});
