/** The brokers' logs as a source of facts. */
import type { Coverage } from '../../model/evidence';
import type { Fact } from '../../model/facts';
import { cover, emptyCoverage } from '../evidence/coverage';
import type { LogRecord } from '../files/layout/log-record';
import type { InputSummary, LogSource } from '../files/log-source';
import { TimeRange } from '../time-range';
import { factOf, needsException } from './parse';
import { SearchSigns } from './search-signs';

const BROKER_LINE =
  /\((?:kafka\.(?:server|log|cluster|coordinator|controller|network|zk|zookeeper|raft|authorizer)\.|state\.change\.logger|org\.apache\.kafka\.(?:storage|raft|image|controller|coordinator|server|metadata)\.)|\[(?:GroupCoordinator|GroupMetadataManager|KafkaServer|KafkaRaftServer|BrokerServer|ReplicaManager|ReplicaFetcher|UnifiedLog|LocalLog|Broker|Controller) (?:\d|\w+=)/;

export const hasBrokerLine = (text: string): boolean => BROKER_LINE.test(text);

const OFFSETS_PARTITION = 'Partition __consumer_offsets-';

export class BrokerLog implements LogSource {
  readonly needles = [
    'GroupCoordinator',
    'GroupMetadata',
    'Loaded member MemberMetadata',
    'given member.id',
    'append operation on partition __consumer_offsets',
    OFFSETS_PARTITION,
    'STARTED to SHUTTING_DOWN',
    'Request Handler on Broker',
    'adding replicas',
    'addingReplicas',
    'Handling reassignment',
    'Target replicas',
  ];
  readonly companions = { [OFFSETS_PARTITION]: 'Shrinking' };
  /** A partition's first state can neither begin a move nor end one. */
  readonly passOver = ['epoch 0, high watermark 0, ISR'];

  /** Of each input that was a broker's log. */
  readonly coverage: Coverage[] = [];
  private readonly times = new TimeRange();
  private input = emptyCoverage('broker-log', '');
  private signs = new SearchSigns();

  constructor(private readonly onFact: (fact: Fact) => void) {}

  /** The time of the newest line of all inputs, unless it has a stray date. */
  get lastAt(): number {
    return this.times.range().to;
  }

  wantsContinuation(record: LogRecord): boolean {
    return needsException(record);
  }

  read(record: LogRecord): boolean {
    const fact = factOf(record);
    if (fact) this.add(fact);
    return fact !== undefined;
  }

  /** A fact of the input that is being read. */
  add(fact: Fact): void {
    cover(this.input, fact);
    this.signs.add(fact);
    this.onFact(fact);
  }

  end({ name, head, from, to, times }: InputSummary): boolean {
    const { input } = this;
    const filtered = this.signs.wasSearched(head.split('\n').filter(hasBrokerLine));
    this.signs = new SearchSigns();
    this.input = emptyCoverage('broker-log', '');
    const recognized = from <= to && (input.from <= input.to || hasBrokerLine(head));
    if (recognized) this.times.addAll(times);
    if (recognized) this.coverage.push({ ...input, name, from, to, ...(filtered && { filtered }) });
    return recognized;
  }
}
