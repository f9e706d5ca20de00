import { dirname } from 'node:path';

export const PACKAGE_NAME = 'msk-rebalance-doctor';

/** The folder of this package's package.json, whether this file runs from source, from dist/ or installed. */
export const PACKAGE_ROOT = dirname(require.resolve(`${PACKAGE_NAME}/package.json`));
