// The SQL port on node:sqlite.
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";

export class Sqlite {
  /** @type {DatabaseSync | undefined} */
  #db;
  /** The core's statements are a fixed set, so this stays small.
   * @type {Map<string, import("node:sqlite").StatementSync>} */
  #statements = new Map();
  #file;

  /** @param {string} file */
  constructor(file) {
    this.#file = file;
  }

  #open() {
    const file = this.#file;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // SQLite gives its side files the mode of this one. Never open one that exists: closing it would
    // drop the locks that this process holds on it.
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    return new DatabaseSync(file, { returnArrays: true });
  }

  /** @param {string} sql @param {import("./types.js").Cell[]} params */
  query(sql, params) {
    this.#db ??= this.#open();
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement.all(...params);
  }

  close() {
    this.#statements.clear();
    this.#db?.close();
    this.#db = undefined;
  }
}
