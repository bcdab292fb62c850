// The command line's I/O. The core reads the arguments and words every line.
import { once } from "node:events";
import { homedir } from "node:os";
import consumers from "node:stream/consumers";
import manifest from "../package.json" with { type: "json" };
import { describe } from "./channel.js";
import { files } from "./files.js";
import { Runtime } from "./runtime.js";
import { callerServices } from "./services.js";
import { encode } from "./values.js";
import { withCore } from "./wasm.js";

/** @import { Services, Setup } from "./types.js" */

/** @param {NodeJS.WriteStream} stream @param {string} text @returns {Promise<void>} */
const write = (stream, text) =>
  new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));

/** @param {{ out: string, err: string, exit: number }} outcome */
async function emit({ out, err, exit }) {
  // A reader such as `head` may have left.
  await Promise.allSettled([out && write(process.stdout, out), err && write(process.stderr, err)]);
  return exit;
}

/**
 * Runs a command, and gives its exit code.
 * @param {string} program @param {string[]} args @param {{ setup: Setup, services: Services }} [host]
 */
export async function main(program, args, host) {
  process.stdout.on("error", () => {});
  const machine = { cwd: process.cwd(), home: homedir(), env: { ...process.env } };
  const called = { program, args, version: manifest.version, hosted: host?.setup, ...machine };
  const invocation = encode(called);
  /** @param {object} step */
  const report = (step) => emit(JSON.parse(withCore((core) => core.reportCli(invocation, encode(step)))));
  const { outcome, setup, port, caller, reads } = JSON.parse(withCore((core) => core.planCli(invocation, files)));
  if (outcome) return emit(outcome);

  const runtime = new Runtime(setup);
  const services = {
    ...(host?.services ?? callerServices({ dir: setup.dir })),
    print: (/** @type {string} */ text) => write(process.stdout, text),
    draw: (/** @type {string} */ text) => void (process.stderr.isTTY && process.stderr.write(text)),
  };
  runtime.holders.push({ base: import.meta.url, services, warn: caller ? console.error : undefined });
  // All work is done in transactions, so stopping at any moment loses nothing.
  const interrupted = once(process, "SIGINT");
  try {
    if (port === undefined) interrupted.then(() => process.exit(130));
    if (caller) {
      // A store that does not open is no reason to stop: each call tries again, and says what is wrong.
      runtime.ask("ping").catch((error) => runtime.report("opening the store", error));
      await (await import("./mcp.js")).serve(runtime, caller);
      return 0;
    }
    if (port === undefined) {
      const input = reads ? await consumers.text(process.stdin) : undefined;
      return await emit(await runtime.runCli(encode({ ...called, input })));
    }
    await runtime.ask("ping");
    const page = await (await import("./web.js")).serve(runtime, { port });
    await report({ url: page.url });
    await Promise.race([interrupted, once(process, "SIGTERM")]);
    await page.close();
    return 0;
  } catch (error) {
    return await report({ error: describe(error) });
  } finally {
    await runtime.close();
  }
}
