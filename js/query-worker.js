// The thread for one long query on a SQLite file, such as a backup, which must not hold up the store's.
import { parentPort } from "node:worker_threads";
import { Channel } from "./channel.js";
import { files } from "./files.js";

new Channel(/** @type {import("node:worker_threads").MessagePort} */ (parentPort), {
  select: files.select,
  close() {},
});
