// Runs the package's bin, away from the user's own OpenClaw.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { scratch } from "./store.mjs";

export const BIN = fileURLToPath(new URL("../../js/bin.js", import.meta.url));
export const isolated = (env) => ({ PATH: process.env.PATH, HOME: scratch(), ...env });

export function keepsake(args, { env, cwd, input = "" } = {}) {
  return new Promise((resolve) => {
    const options = { env: isolated(env), cwd, maxBuffer: 2 ** 28 };
    const { stdin } = execFile(process.execPath, [BIN, ...args], options, (error, out, err) => {
      resolve({
        exit: error?.code ?? 0,
        out,
        err,
        get json() {
          return JSON.parse(out);
        },
      });
    });
    stdin.on("error", () => {}).end(input);
  });
}

/** The bin, on one store. */
export const on =
  (dir) =>
  (...args) =>
    keepsake([...args, "--dir", dir]);
