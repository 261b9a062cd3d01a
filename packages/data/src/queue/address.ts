import { isIP } from 'node:net';
import { acceptAny, checkFields, createInputError, type FieldSchemas } from '@surr/kernel';
import type { RedisOptions } from 'ioredis';

export interface QueueAddress {
  /** `redis://[[user]:password@]host[:port][/database]`, or `rediss://` for TLS. For a cluster, any of its nodes. */
  readonly url: string;
  /** The password, if the URL has none. None by default. */
  readonly password?: string;
}

/** `parseAddress` checks the values, since a schema's message would show them. */
function describeAddress(): FieldSchemas<QueueAddress> {
  return { url: acceptAny(), password: acceptAny() };
}

/** Error messages never include `url`: in a malformed one, the password cannot be located and masked. */
export function parseAddress(address: QueueAddress): RedisOptions {
  if (typeof address === 'string') throw createInputError(TypeError, 'address', 'must be { url }, got a string');
  const { url, password } = checkFields('address', address, describeAddress);
  if (password !== undefined && typeof password !== 'string') {
    throw createInputError(TypeError, 'password', 'must be a string');
  }
  const reason = 'must be redis://host[:port][/database] or rediss://, with any password in it percent-encoded';
  const urlError = createInputError(RangeError, 'url', reason);
  const parts = URL.parse(url);
  if (!parts?.hostname || !/^rediss?:$/.test(parts.protocol)) throw urlError;
  if (!/^(\/\d*)?$/.test(parts.pathname + parts.search + parts.hash)) throw urlError;
  const host = parts.hostname.replace(/^\[|\]$/g, '');
  // Node sends SNI only if `servername` is set. RFC 6066 allows no IP address and no trailing dot in it.
  const tls = isIP(host) ? {} : { servername: host.replace(/\.$/, '') };
  try {
    return {
      host,
      port: Number(parts.port || 6379),
      db: Number(parts.pathname.slice(1)),
      username: decodeURIComponent(parts.username) || undefined,
      password: decodeURIComponent(parts.password) || password,
      ...(parts.protocol === 'rediss:' && { tls }),
    };
  } catch (error) {
    throw error instanceof URIError ? urlError : error;
  }
}
