// A registry on loopback, and an environment in which a publish can reach no other.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { getToolPath, startServer } from './commands.test-support.ts';

export interface Registry extends AsyncDisposable {
  readonly url: string;
  /** Has no credential but this registry's, and sends any request for another host to a proxy that refuses it. */
  readonly publishEnv: NodeJS.ProcessEnv;
  /** The targets of the requests that the proxy refused. */
  readonly refusedTargets: readonly string[];
}

const getNpmConfig = (key: string): string => execFileSync('npm', ['config', 'get', key], { encoding: 'utf8' }).trim();

async function findFreePort(): Promise<number> {
  await using server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function startRegistry(directory: string, installDirectory: string): Promise<Registry> {
  await using stack = new AsyncDisposableStack();
  const home = join(directory, 'home');
  mkdirSync(home, { recursive: true });
  // Verdaccio only ever reads from an uplink. The release fetches pnpm through it.
  const config = {
    storage: 'storage',
    web: { enable: false },
    log: { type: 'stdout', level: 'warn' },
    uplinks: { upstream: { url: getNpmConfig('registry') } },
    packages: { '@surr/*': { access: '$all', publish: '$all' }, '**': { access: '$all', proxy: 'upstream' } },
  };
  writeFileSync(join(directory, 'config.yaml'), JSON.stringify(config));
  const command = [getToolPath('verdaccio', installDirectory), '--config', 'config.yaml'];
  const { url } = stack.use(
    await startServer(directory, [...command, '--listen', `127.0.0.1:${await findFreePort()}`]),
  );

  const refusedTargets: string[] = [];
  const proxy = stack.use(createServer());
  for (const event of ['request', 'connect'])
    proxy.on(event, (request) => {
      refusedTargets.push(request.url);
      request.socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const proxyUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  const settings = [`registry=${url}`, `@surr:registry=${url}`, `${url.slice('http:'.length)}/:_authToken=test`];
  writeFileSync(join(home, '.npmrc'), settings.join('\n'));
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
  const publishEnv = {
    PATH: process.env.PATH,
    HOME: home,
    HTTP_PROXY: proxyUrl,
    HTTPS_PROXY: proxyUrl,
    NO_PROXY: '127.0.0.1',
    npm_config_globalconfig: join(home, 'absent'),
    npm_config_update_notifier: 'false',
    // Only caches are shared with the user: npm's, and pnpm's store.
    npm_config_cache: getNpmConfig('cache'),
    XDG_DATA_HOME: process.env.XDG_DATA_HOME ?? join(homedir(), '.local/share'),
  };
  const resources = stack.move();
  return { url, publishEnv, refusedTargets, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}
