// One open Keepsake: the gate on this thread and the engine on another. It does what the gate's steps say.
import { AsyncLocalStorage } from "node:async_hooks";
import manifest from "../package.json" with { type: "json" };
import { describe, failure, isTrap } from "./channel.js";
import { fetchFor } from "./fetch.js";
import { abridged, check, fitted, limits, measure } from "./limits.js";
import { Thread } from "./thread.js";
import { encode } from "./values.js";
import { coreModule, withCore } from "./wasm.js";

/** @import { Holder, HostCall, Prompt, Services, Setup, Step } from "./types.js" */

/** @param {Promise<unknown>} work @param {number | null} ms */
function within(work, ms) {
  if (ms === null) return work;
  const late = Promise.withResolvers();
  const timer = setTimeout(() => late.reject(failure("timeout", `no answer within ${ms} ms`)), ms);
  return Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
}

export class Runtime {
  /** The host deletes a copy's files when it retires it, so the newest holder is the one to use.
   * @type {Holder[]} */
  holders = [];
  /** @type {import("../pkg/keepsake.js").Exports.Gate | undefined} */
  #gate;
  /** The host lends its models only within a call of its own that is still awaited.
   * @type {Set<HostCall>} */
  #awaited = new Set();
  /** The requests that the engine has yet to answer, and their characters. */
  #queue = { requests: 0, size: 0 };
  #setup;
  #store;
  #closed = false;

  /** @param {Setup} setup */
  constructor(setup) {
    const wanted = /^(MEMORYRELAY_|HF_ENDPOINT$|PGSSL|PGCHANNELBINDING$)/;
    const variables = Object.entries(process.env).filter(([name]) => wanted.test(name));
    const whole = { ...setup, version: manifest.version, environment: Object.fromEntries(variables) };
    // Reading the zone loads ICU data, which `register` should not wait for.
    this.#setup = () => encode({ ...whole, systemZone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    this.#store = new Thread({
      launch: () => ({
        script: new URL("./store-worker.js", this.holders.at(-1)?.base ?? import.meta.url),
        data: { module: coreModule(), dir: setup.dir, setup: this.#setup() },
      }),
      methods: {
        log: (level, line) => this.#log(level, line),
        fetch: fetchFor,
        service: (name, ...args) => this.#borrow(name, args),
      },
      onDeath: (error) => this.#log("warn", error.message),
    });
  }

  /** @param {keyof Services} name @param {unknown[]} args */
  #borrow(name, args) {
    const resting = this.holders.findLast((holder) => holder.inService) ?? this.holders[0];
    const lender = this.#lender(name);
    const { holder, scope } = lender ?? { holder: resting, scope: resting.inService };
    const call = () => Reflect.apply(/** @type {() => Promise<unknown>} */ (holder.services[name]), undefined, args);
    const result = scope ? scope(call) : call();
    if (name === "complete")
      lender?.loans?.push(within(result, /** @type {Prompt} */ (args[0]).timeoutMs).catch(() => {}));
    return result;
  }

  /** The host's call within which to use a service.
   * @param {keyof Services} name */
  #lender(name) {
    // Transcripts need none, and within a turn the host may hide the end of its own.
    if (name === "listChats" || name === "readTranscript") return undefined;
    return [...this.#awaited].findLast((call) => name !== "complete" || call.loans);
  }

  /** @param {string} input @returns {Step} */
  #handle(input) {
    this.#gate ??= withCore((core) => new core.Gate(this.#setup()));
    const gate = this.#gate;
    const step = JSON.parse(withCore(() => gate.handle(input)));
    if (step.warning) this.holders.at(-1)?.warn?.(step.warning);
    if (step.info) this.holders.at(-1)?.info?.(step.info);
    return step;
  }

  /** @param {string} level @param {string} line */
  #log(level, line) {
    try {
      this.#handle(encode({ log: { level, line } }));
    } catch {
      this.#gate = undefined;
    }
  }

  /** Logs a failure that has nobody to be thrown at.
   * @param {string} what @param {unknown} error */
  report(what, error) {
    this.#log("warn", `${what} failed: ${describe(error).message}`);
  }

  /** Asks the gate about something from outside.
   * @param {object} input */
  step(input) {
    const { most } = limits().event;
    return this.#step(measure(input, most).size > most ? { oversized: abridged(input) } : input);
  }

  /** Asks the gate, which is rebuilt if it traps.
   * @param {object} input */
  #step(input) {
    const json = encode(input);
    try {
      return this.#handle(json);
    } catch (error) {
      if (isTrap(error)) this.#gate = undefined;
      throw error;
    }
  }

  /** Asks the engine.
   * @param {unknown} request @param {unknown} [payload] */
  async ask(request, payload) {
    const { call, string, nesting } = limits();
    const { size, longest, depth } = measure(payload, call.most);
    check(call, size);
    check(string, longest);
    check(nesting, depth);
    return this.#enqueue(request, payload);
  }

  /** @param {unknown} request @param {unknown} payload */
  async #enqueue(request, payload, room = limits().queue) {
    if (this.#closed) throw failure("closed", "this memory has been closed");
    const queue = this.#queue;
    check(room.requests, queue.requests + 1);
    const [head, body] = [encode(request), encode(payload)];
    const size = head.length + body.length;
    check(room.size, queue.size + size);
    queue.requests += 1;
    queue.size += size;
    try {
      return JSON.parse(String(await this.#store.call("call", head, body)));
    } finally {
      queue.requests -= 1;
      queue.size -= size;
    }
  }

  /** Has the store's thread run a command line.
   * @param {string} invocation */
  async runCli(invocation) {
    return JSON.parse(String(await this.#store.call("cli", invocation)));
  }

  /** Carries out a step, and gives the reply for the host.
   * @param {Holder} holder @param {Step} step @param {unknown} [payload]
   * @param {boolean} isChat the payload is a chat's messages, which are cut to fit rather than refused
   * @returns {unknown} */
  perform(holder, { reply, request, ticket, deadlineMs, lendsModel, background }, payload, isChat = false) {
    const send = () => (isChat ? this.#enqueue(request, fitted(payload)) : this.ask(request, payload));
    const answer = request ? within(send(), deadlineMs) : undefined;
    if (background) {
      this.#enqueue(background, null, limits().background).catch((error) => this.report("a write", error));
    }
    if (!answer) return reply;
    /** @type {HostCall} */
    const call = { holder, scope: AsyncLocalStorage.snapshot(), loans: lendsModel ? [] : undefined };
    this.#awaited.add(call);
    /** @param {object} outcome */
    const finish = async (outcome) => {
      this.#awaited.delete(call);
      // Another turn's job may have borrowed this call's scope, which the host closes when we return.
      if (call.loans) await Promise.all(call.loans);
      return this.perform(holder, this.#step({ finish: { ticket, ...outcome } }));
    };
    return answer.then(
      (reply) => finish({ reply }),
      (error) => finish({ error: describe(error) }),
    );
  }

  /** Ends the store's thread. The next call starts another. */
  rest() {
    return this.#store.stop();
  }

  async close() {
    this.#closed = true;
    await this.#store.stop();
    this.#gate?.free();
    this.#gate = undefined;
  }
}
