// How time and memory grow when one input is ten times as large: npm run bench -- growth [KB]
// Each case and size runs in a process of its own, since a wasm memory never shrinks.
// Then the same for a subject that keeps changing, which `growth subject` runs alone.
import { execFileSync } from "node:child_process";
import { redact } from "../js/memory.js";
import { Host, text, web } from "../tests/support/host.mjs";
import { scratch } from "../tests/support/store.mjs";
import { sessions } from "./lib/chat.mjs";
import { progress, quantile, table, timed } from "./lib/measure.mjs";
import { PROVIDERS, withStore } from "./lib/stores.mjs";

const RUNS = 3;
const filled = (piece, bytes) => piece.repeat(Math.ceil(bytes / piece.length));
const messagesOf = (bytes) => [...sessions(Math.ceil(bytes / 100))].flatMap(({ messages }) => messages);
const prose = (bytes) => messagesOf(bytes).reduce((all, message) => `${all}${message.text} `, "");

/** Stores `said`, and waits for its facts. */
async function capture(memory, said) {
  await memory.observe({ session: crypto.randomUUID(), messages: [{ id: "m", role: "user", text: said }] });
  await memory.settle();
}

/** Each case gets ready for an input of about `bytes`, and gives the work to measure. */
const CASES = {
  "redaction: text full of secrets"(bytes) {
    const input = filled(`the password is Vx9${crypto.randomUUID()} and all is well. `, bytes);
    return () => redact(input);
  },
  "capture: one message"(bytes, { memory }) {
    const input = prose(bytes);
    return () => capture(memory, input);
  },
  "capture: one batch"(bytes, { memory }) {
    const messages = messagesOf(bytes);
    return () => memory.observe({ session: crypto.randomUUID(), messages }).then(memory.settle);
  },
  "capture: one turn of many tool calls"(bytes, { host }) {
    const [output, remark] = [prose(2_000), prose(300)];
    const step = () => [{ role: "toolResult", toolName: "exec", content: [text(output)] }, host.assistant(remark)];
    return async () => {
      const turn = await host.begin(web(), "read the logs");
      turn.context.push(...Array.from({ length: bytes / 2_000 }, step).flat());
      await turn.end();
    };
  },
  "extraction: a message full of facts"(bytes, { memory }) {
    const input = filled("I live in Leeds. My sister Ines prefers tea, and I moved there last May.\n", bytes);
    return () => capture(memory, input);
  },
  async "recall: a query a tenth of that size"(bytes, { memory }) {
    await memory.observe({ session: "s", messages: messagesOf(20_000) });
    await memory.settle();
    const query = prose(bytes / 10).slice(0, Math.min(bytes / 10, 100_000));
    return () => memory.recall({ query });
  },
  async "forgetting: one message"(bytes, { memory }) {
    await capture(memory, `quillfeather ${prose(bytes)}`);
    const [{ id }] = await memory.search({ query: "quillfeather" });
    return async () => {
      const { details } = await memory.tool("memory_forget", { memoryId: id });
      if (details.code) throw new Error(JSON.stringify(details));
    };
  },
};

/** The median time of a case, after a small run that compiles its code, and the most memory that it adds. */
async function run(name, bytes) {
  const host = name.includes("turn") ? new Host({ after() {} }) : undefined;
  await withStore(scratch(), PROVIDERS.off, async (memory) => {
    await (await CASES[name](2_000, { memory, host }))();
    const [idle, times] = [process.memoryUsage.rss(), []];
    let peak = idle;
    for (let n = 0; n < RUNS; n++) {
      times.push((await timed(await CASES[name](bytes, { memory, host }))).ms);
      peak = Math.max(peak, process.memoryUsage.rss());
    }
    console.log(JSON.stringify({ ms: quantile(times, 0.5), mb: (peak - idle) / 2 ** 20 }));
  });
  await host?.stop();
}

const [kb = "100", only] = process.argv.slice(2);
if (kb === "subject") await import("./growth/subject.mjs");
else if (only) await run(only, kb * 1_000);
else {
  const rows = Object.keys(CASES).map((name) => {
    progress(name);
    const apart = (size) => JSON.parse(execFileSync(process.execPath, [import.meta.filename, String(size), name]));
    const [usual, tenfold] = [apart(kb), apart(10 * kb)];
    // Less than a megabyte is noise.
    return [
      name,
      usual.ms,
      tenfold.ms,
      tenfold.ms / usual.ms,
      usual.mb,
      tenfold.mb,
      tenfold.mb / Math.max(usual.mb, 1),
    ];
  });
  const head = ["Input", "ms", "ms, tenfold", "Time ratio", "MB added", "MB added, tenfold", "Memory ratio"];
  table(`${kb} KB against ${10 * kb} KB. A ratio of 10 is linear.`, [head, ...rows]);
  await import("./growth/subject.mjs");
}
