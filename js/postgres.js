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

export class Postgres {
  /** It stays, even once broken, until the core closes it: a new one would not be in the transaction.
   * @type {Promise<import("pg").Client> | undefined} */
  #client;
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
      fallback_application_name: "keepsake",
    });
    // The next query fails, and says why.
    client.on("error", () => {});
    await client.connect();
    return client;
  }

  /** @param {string} text @param {Cell[]} params */
  query(text, params) {
    return this.#send(text, params, this.#options.patienceMs);
  }

  /** Waits for as long as it takes. @param {string} text */
  script(text) {
    return this.#send(text, []);
  }

  /** @param {string} text @param {Cell[]} params @param {number} [query_timeout] */
  async #send(text, params, query_timeout) {
    try {
      this.#client ??= this.#connect();
      const prepared = this.#prepares && params.length > 0 && text.length < LONGEST_PREPARED;
      // Named by its text, so that in a shared session no name stands for another client's statement.
      const name = prepared ? hash("sha256", text, "base64url") : undefined;
      const values = params.map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell) : cell));
      const query = { text, values, name, rowMode: "array", query_timeout };
      return [await (await this.#client).query(query)].flat().at(-1)?.rows ?? [];
    } catch (error) {
      const { message, code, severity } = Object(error);
      if (POOLED.has(code)) this.#prepares = false;
      throw Object.assign(new Error(message || code), { sqlState: severity ? code : "" });
    }
  }

  close() {
    const connecting = this.#client;
    this.#client = undefined;
    // Not awaited: a server that has fallen silent would never answer the goodbye.
    connecting?.then((client) => client.end()).catch(() => {});
  }
}
