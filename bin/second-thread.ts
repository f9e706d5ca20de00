import { readForParent } from '../lib/sources/broker-log/second-thread';

void readForParent();
