// Builds the program in app/ with each bundler. Only the entries, the platform and the output are configured.
import { join } from 'node:path';
import { captureCommand, getToolPath } from './commands.test-support.ts';

/** Builds in `directory`, a copy of app/ inside the install, and resolves with the bundler's warnings. */
export type Build = (directory: string) => Promise<string[]>;

/** A bundler's advice on chunks over 250 or 500 kB, which Plotly alone exceeds. */
const SIZE_ADVICE = /size limit|performance recommendations|larger than 500 kB/;

export async function runEsbuild(directory: string, ...args: string[]): Promise<string[]> {
  const command = [getToolPath('esbuild'), '--bundle', '--minify', '--outdir=dist', '--log-level=warning', ...args];
  const { stderr } = await captureCommand(directory, command);
  return stderr ? [stderr] : [];
}

export async function runWebpack(directory: string, entry: string, target: 'node' | 'web'): Promise<string[]> {
  // Terser would take a minute on Plotly. Next.js covers webpack's output with a minifier.
  const options = { mode: 'production', entry, target, optimization: { minimize: false } };
  const program = `require('webpack')(${JSON.stringify(options)}, (error, stats) => {
    if (error) throw error;
    const { errors, warnings } = stats.toJson('errors-warnings');
    console.log(JSON.stringify([...errors, ...warnings].map(({ message }) => message)));
  })`;
  const { stdout } = await captureCommand(directory, [process.execPath, '--input-type=commonjs', '-e', program]);
  return JSON.parse(stdout).filter((message: string) => !SIZE_ADVICE.test(message));
}

export async function runVite(directory: string, ...args: string[]): Promise<string[]> {
  const { stderr } = await captureCommand(directory, [getToolPath('vite'), 'build', '--logLevel=warn', ...args]);
  return stderr.split('\n\n').filter((message) => message.trim() && !SIZE_ADVICE.test(message));
}

export async function runNext(directory: string, flag: '--webpack' | '--turbopack'): Promise<string[]> {
  const { stdout, stderr } = await captureCommand(directory, [
    getToolPath('next', join(directory, '..')),
    'build',
    flag,
  ]);
  // In CI, Next.js also advises caching its builds.
  return /⚠(?! No build cache)|warning/i.test(stdout + stderr) ? [stdout + stderr] : [];
}
