// Loads optional peer dependencies in Node, in a way that bundlers do not follow.

/** Where npm must install a package, and with which flags, for the module at the URL `importer` to resolve it. */
function locateInstall(importer: string | undefined): { location: string; flags: string } {
  const { dirname, join, sep } = process.getBuiltinModule('node:path');
  const path = importer?.startsWith('file:') ? process.getBuiltinModule('node:url').fileURLToPath(importer) : '';
  const index = path.indexOf(`${sep}node_modules${sep}`);
  if (index < 0) return { location: '', flags: '' };
  const directory = path.slice(0, index) || sep;
  if (process.getBuiltinModule('node:fs').existsSync(join(directory, 'package.json')))
    return { location: directory === process.cwd() ? '' : ` in ${directory}`, flags: '' };
  // Global packages have no manifest above them, and are in PREFIX/lib/node_modules except on Windows.
  const prefix = process.platform === 'win32' ? directory : dirname(directory);
  return { location: '', flags: ` --global --prefix "${prefix}"` };
}

function resolvePackage(name: string, base: string | undefined): string | undefined {
  try {
    return base && process.getBuiltinModule('node:module').createRequire(base).resolve(name);
  } catch {
    return undefined;
  }
}

/** The path that `requirePeer` would load for `specifier`, or undefined if it is not installed. */
export function resolvePeer(specifier: string, importer: string | undefined): string | undefined {
  return resolvePackage(specifier, importer) ?? resolvePackage(specifier, process.argv[1]);
}

/**
 * Loads the package `name` from beside `importer`, which is the caller's `import.meta.url`, or else from beside the
 * program: in a bundle that URL is undefined, or is a path on the build's machine. An error says that `feature` needs
 * the package, and how to install `installNames`.
 */
export function requirePeer<Peer>(
  feature: string,
  name: string,
  importer: string | undefined,
  installNames: string = name,
): Peer {
  const requirement = `${feature} needs the package ${name}`;
  const { location, flags } = locateInstall(importer);
  const path = resolvePeer(name, importer);
  if (!path)
    throw new Error(`${requirement}, which is not installed. Run${location}: npm install ${installNames}${flags}`);
  try {
    return process.getBuiltinModule('node:module').createRequire(path)(path);
  } catch (cause) {
    const reason = (cause as Error).message.split('\n')[0].trim();
    // npm 12 runs no install script without approval, and a native add-on may need its own.
    const rebuild = flags
      ? `npm rebuild ${name}${flags} --allow-scripts=${name}`
      : `npm approve-scripts ${name} && npm rebuild ${name}`;
    const advice = `If npm blocked its install script, run${location}: ${rebuild}`;
    throw new Error(`${requirement}, which does not load (${reason}). ${advice}`, { cause });
  }
}
