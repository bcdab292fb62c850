// The SQL port on one connection to PostgreSQL. The driver is loaded only when there is a query for it.
import { hash } from "node:crypto";

/** @import { Cell } from "./types.js" */

/** Type ids, and how their text becomes a cell. Any other is text. */
const NUMBERS = new Set([20, 21, 23, 700, 701, 1700]);
const [BOOLEAN, BYTES] = [16, 17];

/** @param {number} type @returns {(text: string) => unknown} */
function getTypeParser(type) {
  if (type === BOOLEAN) return (text) => Number(text === "t");
  if (type === BYTES) return (text) => Buffer.from(text.slice(2), "hex");
  return NUMBERS.has(type) ? Number : String;
}

/** A longer statement is a bulk insert, which is not worth keeping prepared. */
const LONGEST_PREPARED = 4_000;
/** A prepared statement is missing, or there already: a pooler shares the server's sessions among its clients. */
const POOLED = new Set(["26000", "42P05"]);

/** One client, which stays even once broken, until the core closes it: a new one would not be in the transaction.
 * `failure` is that of a statement which nobody waited for.
 * @typedef {{ client: Promise<import("pg").Client>, failure?: unknown }} Session */

export class Postgres {
  /** @type {Session | undefined} */
  #session;
  #prepares = true;
  #options;

  /** @param {{ connectionString: string | null, connectionTimeoutMillis: number, patienceMs: number }} options */
  constructor(options) {
    this.#options = options;
  }

  async #connect() {
    const { connectionString, connectionTimeoutMillis } = this.#options;
    // Without one, the driver would try a server of its own choice.
    if (!connectionString) throw new Error("there is no address");
    const { Client } = await import("pg");
    const types = /** @type {import("pg").CustomTypesConfig} */ ({ getTypeParser });
    const client = new Client({
      connectionString,
      connectionTimeoutMillis,
      types,
      keepAlive: true,
      pipeline: true,
      fallback_application_name: "keepsake",
    });
    // The next query fails, and says why.
    client.on("error", () => {});
    await client.connect();
    return client;
  }

  #open() {
    this.#session ??= { client: this.#connect() };
    return this.#session;
  }

  /** @param {string} text @param {Cell[]} params */
  query(text, params) {
    return this.#ask(text, params, this.#options.patienceMs);
  }

  /** Waits for as long as it takes. @param {string} text */
  script(text) {
    return this.#ask(text, []);
  }

  /** Does not wait. If it fails, so does the next query. @param {string} text @param {Cell[]} params */
  send(text, params) {
    const session = this.#open();
    this.#submit(session, text, params).catch((error) => {
      session.failure ??= error;
    });
  }

  /** @param {Session} session @param {string} text @param {Cell[]} params @param {number} [query_timeout] */
  async #submit(session, text, params, query_timeout) {
    const prepared = this.#prepares && params.length > 0 && text.length < LONGEST_PREPARED;
    // Named by its text, so that in a shared session no name stands for another client's statement.
    const name = prepared ? hash("sha256", text, "base64url") : undefined;
    const values = params.map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell) : cell));
    const query = { text, values, name, rowMode: "array", query_timeout };
    const client = await session.client;
    // What is submitted in one go leaves in one packet.
    const { stream } = client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    return await client.query(query);
  }

  /** @param {string} text @param {Cell[]} params @param {number} [timeout] */
  async #ask(text, params, timeout) {
    const session = this.#open();
    try {
      const results = await this.#submit(session, text, params, timeout);
      if (session.failure) throw session.failure;
      return [results].flat().at(-1)?.rows ?? [];
    } catch (error) {
      const { message, code, severity } = Object(session.failure ?? error);
      session.failure = undefined;
      if (POOLED.has(code)) this.#prepares = false;
      throw Object.assign(new Error(message || code), { sqlState: severity ? code : "" });
    }
  }

  close() {
    const session = this.#session;
    this.#session = undefined;
    // A server that has fallen silent, or waits for a lock, would never answer the goodbye.
    const end = (/** @type {import("pg").Client} */ client) => {
      client.end().catch(() => {});
      client.connection.stream.destroy();
    };
    session?.client.then(end, () => {});
  }
}
