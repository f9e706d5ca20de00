import { scanForParent } from '../lib/log/scan-thread';

void scanForParent();
