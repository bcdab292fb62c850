// The files port. No call leaves a file open, so there is no handle to leak.
import * as fs from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Sqlite } from "./sqlite.js";
import { Thread } from "./thread.js";

/** @template T @param {string} path @param {string} flags @param {(fd: number) => T} use */
function withFile(path, flags, use) {
  const fd = fs.openSync(path, flags, 0o600);
  try {
    return use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** @param {string} path @param {number} mode */
function may(path, mode) {
  try {
    fs.accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} method @param {...unknown} args */
async function apart(method, ...args) {
  const script = new URL("./query-worker.js", import.meta.url);
  const thread = new Thread({ launch: () => ({ script, data: undefined }), methods: {} });
  return thread.call(method, ...args).finally(() => thread.stop());
}

/** @type {import("./types.js").Files} */
export const files = {
  stat(path) {
    const stat = fs.statSync(path, { throwIfNoEntry: false });
    if (!stat) return undefined;
    // Windows has no modes.
    const mode = process.platform === "win32" ? undefined : stat.mode & 0o777;
    const modified = Math.floor(stat.mtimeMs);
    return { size: stat.size, folder: stat.isDirectory(), mode, modified, writable: may(path, fs.constants.W_OK) };
  },
  list: (folder) => fs.readdirSync(folder),
  read(path, offset, length) {
    const bytes = new Uint8Array(length);
    return withFile(path, "r", (fd) => bytes.subarray(0, fs.readSync(fd, bytes, 0, length, offset)));
  },
  append(path, bytes, durable) {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    withFile(path, "a", (fd) => {
      fs.writeFileSync(fd, bytes);
      if (durable) fs.fsyncSync(fd);
    });
  },
  rename(from, to) {
    fs.renameSync(from, to);
    // The new name is durable only once its folder is. Windows cannot open a folder, and needs not.
    if (process.platform !== "win32") withFile(dirname(to), "r", fs.fsyncSync);
  },
  remove: (path) => fs.rmSync(path, { force: true }),
  open: (path) => new Sqlite(path),
  select(path, sql, params) {
    const db = new DatabaseSync(path, { readOnly: true, returnArrays: true, timeout: 10_000 });
    try {
      return db.prepare(sql).all(...params);
    } finally {
      db.close();
    }
  },
  selectApart: (...args) => apart("select", ...args),
  runApart: (...args) => apart("run", ...args),
};
