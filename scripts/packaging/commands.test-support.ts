import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../packages.ts';

/** The test runner's NODE_PATH leads into the checkout, and would hide a missing dependency. */
export const USER_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_PATH|NODE_ENV|VITEST.*)$/.test(name))),
  NEXT_TELEMETRY_DISABLED: '1',
  NO_COLOR: '1',
};

export const INSTALL_ARGS: string[] = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

export function getToolPath(name: string, directory: string = root): string {
  return join(directory, 'node_modules/.bin', name);
}

/** `env` with the latest npm and npx first on PATH, so that scripts use them too. */
export function withLatestNpm(installDirectory: string, env: NodeJS.ProcessEnv = USER_ENV): NodeJS.ProcessEnv {
  return { ...env, PATH: getToolPath('', installDirectory) + delimiter + env.PATH };
}

/** Rejects, with both outputs in the message, if the command fails. */
export function captureCommand(
  cwd: string,
  [command, ...args]: readonly string[],
  env: NodeJS.ProcessEnv = USER_ENV,
): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

export async function runCommand(cwd: string, ...command: string[]): Promise<string> {
  return (await captureCommand(cwd, command)).stdout;
}

/** Starts a server, and resolves with the URL on loopback that it prints. */
export async function startServer(
  cwd: string,
  [command, ...args]: readonly string[],
): Promise<AsyncDisposable & { url: string }> {
  const child: ChildProcess = spawn(command, args, { cwd, env: USER_ENV, stdio: ['ignore', 'pipe', 'inherit'] });
  const exit = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on('data', (chunk) => {
      output += chunk;
      const match = output.match(/(http:\/\/127\.0\.0\.1:\d+)\D/);
      if (match) resolve(match[1]);
    });
    exit.then(() => reject(new Error(`${command} exited before it printed a URL:\n${output}`)), reject);
  });
  return {
    url,
    async [Symbol.asyncDispose]() {
      child.kill();
      await exit;
    },
  };
}

/** Creates a project that has no dependency, and a copy of the examples' data. */
export function createProject(directory: string): string {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'package.json'), '{ "private": true, "type": "module" }');
  cpSync(join(root, 'examples/data'), join(directory, 'examples/data'), { recursive: true });
  return directory;
}
