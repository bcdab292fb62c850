// Statements that go to PostgreSQL in one packet and are answered in one. The driver would have each answered alone.
import { hash } from "node:crypto";

/** @import { Cell } from "./types.js" */
/** @typedef {(text: string) => unknown} Parser */
/** A statement that the server has prepared, and how to read its columns once they are known.
 * @typedef {{ name: string, parsers?: Parser[] }} Prepared */
/** Nobody waits for one without `rows`.
 * @typedef {{ text: string, params: Cell[], rows?: unknown[][], prepared?: Prepared }} Statement */

/** Type ids, and how their text becomes a cell. Any other is text. */
const NUMBERS = new Set([20, 21, 23, 700, 701, 1700]);
const [BOOLEAN, BYTES] = [16, 17];
/** A longer statement is a bulk insert, which is not worth keeping prepared. */
const LONGEST_PREPARED = 4_000;

/** @param {number} type @returns {Parser} */
export function getTypeParser(type) {
  if (type === BOOLEAN) return (text) => Number(text === "t");
  if (type === BYTES) return (text) => Buffer.from(text.slice(2), "hex");
  return NUMBERS.has(type) ? Number : String;
}

/** @param {Cell} cell */
const toValue = (cell) => (cell instanceof Uint8Array ? Buffer.from(cell) : (cell?.toString() ?? null));

/** What the driver calls a submittable. After a statement that fails, the server runs none of the rest. */
export class Batch {
  /** @type {PromiseWithResolvers<void>} */
  #outcome = Promise.withResolvers();
  answered = this.#outcome.promise;
  #done = 0;
  #statements;
  #known;

  /** @param {Statement[]} statements
   * @param {Map<string, Prepared> | undefined} known by their text. Without it, none stays prepared. */
  constructor(statements, known) {
    this.#statements = statements;
    this.#known = known;
  }

  /** @param {import("pg").Connection} connection */
  submit(connection) {
    connection.stream.cork();
    for (const statement of this.#statements) {
      const { text, params, rows } = statement;
      statement.prepared = this.#known?.get(text) ?? this.#prepare(connection, text);
      connection.bind({ statement: statement.prepared.name, values: params.map(toValue) }, true);
      if (rows && !statement.prepared.parsers) connection.describe({ type: "P" }, true);
      connection.execute({}, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  /** @param {import("pg").Connection} connection @param {string} text @returns {Prepared} */
  #prepare(connection, text) {
    const known = text.length < LONGEST_PREPARED ? this.#known : undefined;
    // Named by its text, so that in a shared session no name stands for another client's statement.
    const prepared = { name: known ? hash("sha256", text, "base64url") : "" };
    // Another client, or a batch that failed, may have left it there.
    if (known) connection.close({ type: "S", name: prepared.name }, true);
    connection.parse({ name: prepared.name, text, types: [] }, true);
    known?.set(text, prepared);
    return prepared;
  }

  /** @param {{ fields: { dataTypeID: number }[] }} description */
  handleRowDescription({ fields }) {
    const { prepared } = this.#statements[this.#done];
    if (prepared) prepared.parsers = fields.map((field) => getTypeParser(field.dataTypeID));
  }

  /** @param {{ fields: (string | null)[] }} row */
  handleDataRow({ fields }) {
    const { rows, prepared } = this.#statements[this.#done];
    rows?.push(fields.map((text, column) => (text === null ? null : prepared?.parsers?.[column](text))));
  }

  handleCommandComplete() {
    this.#done += 1;
  }

  /** @param {unknown} error */
  handleError(error) {
    for (const { text } of this.#statements.slice(this.#done)) this.#known?.delete(text);
    this.#outcome.reject(error);
  }

  handleReadyForQuery() {
    this.#outcome.resolve();
  }
}
