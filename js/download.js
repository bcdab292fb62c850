// Keeps one verified file in a cache.
//
// Processes that fetch the same file share its partial copy without a lock: each writes the same bytes at the
// same offsets, none skips ahead, and nothing takes the final name before its hash is checked.
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { describe, failure } from "./channel.js";

/**
 * @typedef {object} Download
 * @property {string} url
 * @property {string} file
 * @property {string | null} sha256
 * @property {boolean} [offline]
 * @property {AbortSignal} [signal]
 * @property {(done: number, total: number) => void} [onProgress] the total is `done` if the server gives none
 * @property {number} [maxBytes]
 * @property {number} [stallMs]
 */

/** @param {fs.FileHandle} handle */
async function digest(handle) {
  const [hash, buffer] = [createHash("sha256"), Buffer.allocUnsafe(2 ** 20)];
  for (let position = 0; ; ) {
    const { bytesRead } = await handle.read({ buffer, position });
    if (bytesRead === 0) return hash.digest("hex");
    hash.update(buffer.subarray(0, bytesRead));
    position += bytesRead;
  }
}

/** A file with no pin is held to the hash that it arrived with.
 * @param {Download} download */
async function isCached({ file, sha256 }) {
  try {
    await using handle = await fs.open(file);
    return (await digest(handle)) === (sha256 ?? (await text((await fs.open(`${file}.sha256`)).createReadStream())));
  } catch {
    return false;
  }
}

/** @param {Download} download @param {fs.FileHandle} partial */
async function receive({ url, sha256, signal, onProgress, maxBytes = 2 ** 30, stallMs = 30_000 }, partial) {
  // Without a pin, nothing would notice the halves of two versions being joined.
  const held = sha256 ? (await partial.stat()).size : 0;
  const stop = new AbortController();
  const stall = setTimeout(() => stop.abort(new Error(`nothing arrived for ${stallMs / 1000} s`)), stallMs);
  try {
    const { status, headers, body } = await fetch(url, {
      headers: held ? { range: `bytes=${held}-` } : { "accept-encoding": "identity" },
      signal: AbortSignal.any(signal ? [signal, stop.signal] : [stop.signal]),
    });
    if (held && status === 416) return;
    if (!body || (status !== 200 && !(held && status === 206))) {
      throw Object.assign(new Error(`HTTP ${status}`), { isAbsent: status >= 400 && status < 500 });
    }
    if (headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent a web page");
    let done = status === 206 ? held : 0;
    const total = done + Number(headers.get("content-length"));
    for await (const chunk of body) {
      stall.refresh();
      if (Math.max(total, done + chunk.length) > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
      const { bytesWritten } = await partial.write(chunk, 0, chunk.length, done);
      if (bytesWritten < chunk.length) throw new Error("the disk is full");
      done += chunk.length;
      onProgress?.(done, Math.max(done, total));
    }
    await partial.truncate(done);
  } finally {
    clearTimeout(stall);
    stop.abort();
  }
}

/** @param {Download} download */
async function store(download) {
  const { file, sha256 } = download;
  const name = `${file}.${sha256?.slice(0, 16) ?? "unpinned"}.partial`;
  await fs.mkdir(dirname(file), { recursive: true });
  await using partial = await fs.open(name, fs.constants.O_RDWR | fs.constants.O_CREAT);
  await receive(download, partial);
  const found = await digest(partial);
  if (sha256 && found !== sha256) {
    await fs.rm(name, { force: true });
    throw new Error(`its SHA-256 is ${found}, not ${sha256}`);
  }
  if (!sha256) await fs.writeFile(`${file}.sha256`, found);
  await ((await isCached(download)) ? fs.rm(name, { force: true }) : fs.rename(name, file));
}

/** Makes no request if the file is already there and intact. An error `isAbsent` if the server does not offer it.
 * @param {Download} download */
export async function ensureFile(download) {
  if (await isCached(download)) return;
  if (download.offline) throw failure("model", `${download.file} is missing or damaged`);
  try {
    await store(download);
  } catch (error) {
    // Another process may have finished first.
    if (await isCached(download)) return;
    // A mirror's address may hold a password.
    const message = `cannot fetch ${download.url}: ${describe(Object(error).cause ?? error).message}`;
    const { isAbsent } = Object(error);
    throw Object.assign(failure("model", message.replaceAll(/\/\/[^/\s]*@/g, "//")), { isAbsent });
  }
}
