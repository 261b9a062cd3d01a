// Packs the built packages once, and installs them beside the tools of tools.json. Needs `npm run build` first.
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { packPublicPackages } from '../packages.ts';
import { createProject, INSTALL_ARGS, runCommand } from './commands.test-support.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Outside the checkout, and with no node_modules in or above it. */
    scratchDirectory: string;
    installDirectory: string;
    /** Each package's tarball, by its name. */
    tarballs: Record<string, string>;
  }
}

export async function setup(project: TestProject): Promise<() => void> {
  const scratchDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'surr-packaging-')));
  const tarballs = Object.fromEntries(packPublicPackages(join(scratchDirectory, 'tarballs')));
  const installDirectory = createProject(join(scratchDirectory, 'install'));
  cpSync(join(import.meta.dirname, 'tools.json'), join(installDirectory, 'package.json'));
  await runCommand(installDirectory, 'npm', ...INSTALL_ARGS, '--ignore-scripts', ...Object.values(tarballs));
  project.provide('scratchDirectory', scratchDirectory);
  project.provide('installDirectory', installDirectory);
  project.provide('tarballs', tarballs);
  return () => rmSync(scratchDirectory, { recursive: true });
}
