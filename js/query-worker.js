// The thread for one long query on a SQLite file, such as a backup, which must not hold up the store's.
import { DatabaseSync } from "node:sqlite";
import { parentPort } from "node:worker_threads";
import { Channel } from "./channel.js";
import { files } from "./files.js";

new Channel(/** @type {import("node:worker_threads").MessagePort} */ (parentPort), {
  select: files.select,
  /** @param {string} path @param {string} sql */
  run(path, sql) {
    const db = new DatabaseSync(path, { timeout: 10_000 });
    try {
      db.exec(sql);
    } finally {
      db.close();
    }
  },
  close() {},
});
