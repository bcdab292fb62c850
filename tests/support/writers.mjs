import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("writer.mjs", import.meta.url));

/** Starts writer.mjs. It emits what that prints, and `ended` gives its exit code once all has been heard. */
export function startWriter(options) {
  const child = spawn(process.execPath, [SCRIPT, JSON.stringify(options)], { stdio: ["ignore", "pipe", "inherit"] });
  const writer = new EventEmitter();
  createInterface(child.stdout).on("line", (line) => writer.emit(...line.split(" ")));
  return Object.assign(writer, {
    ended: once(child, "close").then(([code]) => code),
    kill: () => child.kill("SIGKILL"),
  });
}
