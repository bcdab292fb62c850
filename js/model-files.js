// Finds or fetches the files of an embedding model.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { failure } from "./channel.js";
import { ensureFile } from "./download.js";

/**
 * @typedef {object} File
 * @property {string} path
 * @property {string | null} sha256
 * @property {File} [config] what a safetensors file needs beside it
 */
/**
 * @typedef {object} Spec
 * @property {string | null} folder the user's own files; nothing is fetched
 * @property {string | null} cacheDir
 * @property {string} baseUrl
 * @property {boolean} offline only files that are cached already will do
 * @property {string} repo
 * @property {string[]} revisions the first that the hub has is taken
 * @property {File[]} models where the weights may be, best first
 * @property {File} tokenizer
 * @property {"mean" | "cls"} pooling
 */
/**
 * @typedef {object} Files
 * @property {string} model
 * @property {string} tokenizer
 * @property {string | undefined} config
 * @property {string | null} digest what the model file must hash to
 */
/** @typedef {(done: number, total: number) => void} OnProgress */

function defaultCacheDir() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || usual, "keepsake", "models");
}

/** @param {string} folder @param {File[]} files */
function find(folder, files) {
  const file = files.find(({ path }) => existsSync(resolve(folder, path)));
  if (!file) throw failure("model", `${folder} has no ${files.map(({ path }) => path).join(" or ")}`);
  return { ...file, path: resolve(folder, file.path) };
}

/** Goes on to the next choice only if the hub does not offer one.
 * @template T, R @param {T[]} choices @param {(choice: T) => Promise<R>} attempt @returns {Promise<R>} */
async function firstOffered([choice, ...rest], attempt) {
  try {
    return await attempt(choice);
  } catch (error) {
    if (rest.length === 0 || !Object(error).isAbsent) throw error;
    return firstOffered(rest, attempt);
  }
}

/** @param {Spec} spec @param {AbortSignal} signal @param {OnProgress} [onProgress] @returns {Promise<Files>} */
export async function modelFiles(spec, signal, onProgress) {
  const { folder, baseUrl, offline, repo, revisions, models } = spec;
  if (folder) {
    const { path, config } = find(folder, models);
    const tokenizer = find(folder, [spec.tokenizer]).path;
    return { model: path, tokenizer, config: config && find(folder, [config]).path, digest: null };
  }
  const home = resolve(spec.cacheDir ?? defaultCacheDir(), repo);
  /** @param {File} file @param {OnProgress} [onProgress] */
  const fetched = ({ path, sha256 }, onProgress) =>
    firstOffered(revisions, async (revision) => {
      const url = `${baseUrl.replace(/\/+$/, "")}/${repo}/resolve/${revision}/${path}`;
      await ensureFile({ url, offline, file: join(home, path), sha256, signal, onProgress });
      return join(home, path);
    });
  // The other files are too small to count towards progress.
  const tokenizer = await fetched(spec.tokenizer);
  const cached = models.filter(({ path }) => existsSync(join(home, path)));
  return firstOffered([...cached, ...models], async (file) => ({
    tokenizer,
    config: file.config && (await fetched(file.config)),
    model: await fetched(file, onProgress),
    digest: file.sha256,
  }));
}
