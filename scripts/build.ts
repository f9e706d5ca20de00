import { buildSync } from 'esbuild';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { licenceNotices } from './licence-notices';

const sources = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(folder, name));

const common = { platform: 'node', format: 'cjs', target: 'node20', logLevel: 'warning' } as const;

if (process.argv.includes('--clean')) rmSync('dist', { recursive: true, force: true });

// The library and the app, file for file.
buildSync({ ...common, entryPoints: ['bin/app.ts', ...sources('lib')], outbase: '.', outdir: 'dist' });

// The command and its second thread, each as one file, which starts sooner. Packages still load only when they are needed.
buildSync({
  ...common,
  entryPoints: ['bin/cli.ts', 'bin/second-thread.ts'],
  outdir: 'dist/bin',
  bundle: true,
  packages: 'external',
  // It inlines constants. A bundle's are otherwise variables, which slows the search.
  minifySyntax: true,
});

// One self-contained folder for each Lambda, so that deploying needs neither Docker nor esbuild.
for (const handler of sources('lambdas')) {
  const folder = join('dist/lambdas', basename(handler, '.ts'));
  const { metafile } = buildSync({
    ...common,
    entryPoints: [handler],
    outfile: join(folder, 'index.js'),
    bundle: true,
    // Names stay, for stack traces. `keepNames` would set one on each closure as it is made, which is slow.
    minifySyntax: true,
    minifyWhitespace: true,
    metafile: true,
  });
  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(Object.keys(metafile.inputs)));
}
