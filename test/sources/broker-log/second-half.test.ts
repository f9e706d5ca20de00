import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { diagnose } from '../../../lib/findings/diagnose';
import type { Fact } from '../../../lib/model/facts';
import { BrokerLog } from '../../../lib/sources/broker-log/broker-log';
import { packedStores } from '../../../lib/sources/broker-log/packed-facts';
import { placeToSplit } from '../../../lib/sources/broker-log/place-to-split';
import { withSecondThread } from '../../../lib/sources/broker-log/second-half';
import { ClientLogReader } from '../../../lib/sources/client-log/reader';
import { FactCollector } from '../../../lib/sources/evidence/collector';
import { readLogFile } from '../../../lib/sources/files/read-file';
import { fileChunks, type InputFile } from '../../../lib/sources/files/sources';
import { RECORDED_LINES, writeLog } from '../../bench/large-log';
import { brokerLogs, RECORDINGS } from '../../support/recordings';

const CLI = join(__dirname, '../../../dist/bin/cli.js');
const folder = mkdtempSync(join(tmpdir(), 'second-half-'));
afterAll(() => rmSync(folder, { recursive: true }));

const onDisk = (name: string): InputFile => ({ name, size: statSync(name).size, chunks: () => fileChunks(name) });

function saved(content: string | Buffer, name = 'server.log') {
  writeFileSync(join(folder, name), content);
  return onDisk(join(folder, name));
}

const recordAfter = (share: number) => async (file: InputFile) =>
  readFileSync(file.name).indexOf('\n[20', Math.floor(file.size! * share)) + 1;

/** With a share, the second thread starts that far into each file. */
async function read(files: InputFile[], share?: number, wanted = (_fact: Fact) => true) {
  const facts = new FactCollector(packedStores());
  const log = new BrokerLog((fact) => wanted(fact) && facts.add(fact));
  const clients = new ClientLogReader();
  const inputs = share ? files.map((file) => withSecondThread(file, log, recordAfter(share))) : files;
  for (const input of inputs) await readLogFile(input, [log, clients]);
  const analysis = diagnose(facts.evidence(log.coverage), { now: log.lastAt });
  return {
    result: JSON.stringify({ analysis, coverage: log.coverage, clients: clients.logs }),
    threadFinished: inputs.every(({ timesLeftOut = [] }) => timesLeftOut.length > 0),
  };
}

describe('a second thread', () => {
  const [log] = brokerLogs('kafka-3.9');
  const lastTime = log.slice(log.lastIndexOf('\n[20') + 1).slice(0, 25);

  test.each(RECORDINGS)('changes nothing in %s', async (name) => {
    const files = brokerLogs(name).map((text, n) => saved(text, `broker-${n}.log`));
    const { result } = await read(files);
    for (const share of [0.4, 0.8]) expect(await read(files, share)).toEqual({ result, threadFinished: true });
  });

  test('changes nothing when only some facts are wanted', async () => {
    const wanted = ({ at }: Fact) => Math.floor(at / 60_000) % 4 !== 0;
    const { result } = await read([saved(log)], undefined, wanted);
    expect(result).not.toBe((await read([saved(log)])).result);
    expect(await read([saved(log)], 0.5, wanted)).toEqual({ result, threadFinished: true });
  });

  test.each([
    ["a consumer's line", `${lastTime} INFO [Consumer clientId=a, groupId=b] (Re-)joining group\n`],
    ['very many unknown lines', `${lastTime} INFO [GroupCoordinator 1]: Something new\n`.repeat(25_000)],
  ])('leaves a half with %s to the first', async (_, more) => {
    const files = [saved(log + more)];
    expect(await read(files, 0.2)).toEqual({ result: (await read(files)).result, threadFinished: false });
  });

  test('does not pass off a file that has become shorter as read', async () => {
    const file = saved(log);
    const { result } = await read([file]);
    expect(await read([{ ...file, size: file.size! + 1 }], 0.5)).toEqual({ result, threadFinished: false });
  });
});

describe('a long storm', () => {
  const shape = { name: '', megabytes: 90, groups: 5, otherLines: RECORDED_LINES };
  const storm = join(folder, 'storm.log');
  let bytes: Buffer;
  beforeAll(() => {
    writeLog(storm, { ...shape, share: 0.9 });
    bytes = readFileSync(storm);
  });

  test('is split where a record begins, near its middle', async () => {
    const place = (await placeToSplit(onDisk(storm), 2))!;
    expect(bytes.toString('utf8', place - 1, place + 4)).toBe('\n[202');
    expect(place / bytes.length).toBeCloseTo(0.5, 1);
  });

  test('is not split on one core, nor is a quiet log of its size', async () => {
    expect(await placeToSplit(onDisk(storm), 1)).toBeUndefined();
    writeLog(join(folder, 'quiet.log'), { ...shape, share: 0.02 });
    expect(await placeToSplit(onDisk(join(folder, 'quiet.log')), 2)).toBeUndefined();
  });

  test.each<[string, () => Buffer]>([
    ['a gzip file that is not compressed', () => gzipSync(bytes, { level: 0 })],
    ['a file with a byte-order mark', () => Buffer.concat([Buffer.from('\ufeff'), bytes])],
    ['records that run on', () => Buffer.from(bytes).fill('\t', bytes.indexOf('\n'), bytes.indexOf('\n') + 1)],
  ])('is not split as %s', async (_, content) => {
    expect(await placeToSplit(saved(content()), 2)).toBeUndefined();
  });

  test('gives the same report from a file as from standard input', () => {
    const analyze = (path: string, input?: Buffer) =>
      spawnSync(process.execPath, [CLI, 'analyze', '--verbose', path], { input, encoding: 'utf8' }).stdout;
    const report = analyze(storm);
    expect(report).toMatch(/^5 consumer groups have rebalance problems/);
    expect(report).toBe(analyze('-', bytes));
  });
});
