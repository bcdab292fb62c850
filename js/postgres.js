// The SQL port on one connection to PostgreSQL. The driver is loaded only when there is a query for it.
import { Batch } from "./postgres-batch.js";
import { connect } from "./postgres-connect.js";

/** @import { Client } from "pg" */
/** @import { Prepared, Statement } from "./postgres-batch.js" */
/** @import { Cell } from "./types.js" */

/** A prepared statement is missing, or there already: a pooler shares the server's sessions among its clients. */
const POOLED = new Set(["26000", "42P05"]);

export class Postgres {
  /** It stays, even once broken, until the core closes it: a new one would not be in the transaction.
   * @type {Promise<Client> | undefined} */
  #client;
  /** `undefined` behind a pooler that loses them.
   * @type {Map<string, Prepared> | undefined} */
  #prepared = new Map();
  /** What goes out next, and its answer once somebody waits for that.
   * @type {{ statements: Statement[], answered?: Promise<void> }} */
  #next = { statements: [] };
  #options;

  /** @param {{ target: Parameters<typeof connect>[0], connectTimeoutMs: number, patienceMs: number }} options */
  constructor(options) {
    this.#options = options;
  }

  /** It goes out with the next query, which fails if it does. @param {string} text @param {Cell[]} params */
  send(text, params) {
    this.#next.statements.push({ text, params });
  }

  /** Queries that are asked in one go share a round trip. @param {string} text @param {Cell[]} params */
  async query(text, params) {
    if (params.length === 0 && text.includes(";")) return this.script(text, this.#options.patienceMs);
    const [next, prepared, rows] = [this.#next, this.#prepared, /** @type {unknown[][]} */ ([])];
    next.statements.push({ text, params, rows });
    next.answered ??= this.#ask(this.#options.patienceMs, (client) => {
      if (this.#next === next) this.#next = { statements: [] };
      return client.query(new Batch(next.statements, prepared)).answered;
    });
    await next.answered;
    return rows;
  }

  /** Several statements in one text. Without `patienceMs` it waits for as long as they take.
   * @param {string} text @param {number} [patienceMs] */
  async script(text, patienceMs) {
    if (this.#next.statements.length > 0) await this.query("SELECT 1", []);
    const results = await this.#ask(patienceMs, (client) => client.query({ text, rowMode: "array" }));
    return [results].flat().at(-1)?.rows ?? [];
  }

  /** @template T @param {number | undefined} patienceMs @param {(client: Client) => Promise<T>} ask */
  async #ask(patienceMs, ask) {
    let timer;
    try {
      this.#client ??= connect(this.#options.target, this.#options.connectTimeoutMs);
      const client = await this.#client;
      timer =
        patienceMs && setTimeout(() => client.connection.stream.destroy(new Error("it gave no answer")), patienceMs);
      return await ask(client);
    } catch (error) {
      const { message, code, severity } = Object(error);
      if (POOLED.has(code)) this.#prepared = undefined;
      throw Object.assign(new Error(message || code), { sqlState: severity ? code : "" });
    } finally {
      clearTimeout(timer);
    }
  }

  close() {
    const connecting = this.#client;
    this.#client = undefined;
    this.#prepared &&= new Map();
    this.#next = { statements: [] };
    // Not awaited: a server that has fallen silent would never answer the goodbye.
    connecting?.then((client) => client.end()).catch(() => {});
  }
}
