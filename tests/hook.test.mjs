// `keepsake hook`, with events and transcripts in Claude Code's shapes.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openBeside } from "./support/beside.mjs";
import { keepsake } from "./support/cli.mjs";
import { rows, scratch } from "./support/store.mjs";

async function session(t, config) {
  const { memory, flags } = await openBeside(t, config);
  const common = { session_id: randomUUID(), transcript_path: join(scratch(), "session.jsonl"), cwd: scratch() };
  const fire = (hook_event_name, event, env) =>
    keepsake(["hook", ...flags], { input: JSON.stringify({ ...common, hook_event_name, ...event }), env });
  const write = (...entries) =>
    appendFileSync(common.transcript_path, entries.map((it) => `${JSON.stringify(it)}\n`).join(""));
  const said = () => rows(memory.dir, "SELECT text FROM message ORDER BY id").map(({ text }) => text);
  return { memory, flags, fire, write, said };
}
const user = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });
const assistant = (block) => ({ type: "assistant", message: { role: "assistant", content: [block] } });
const words = (text) => ({ type: "text", text });
const used = (name, content) => [
  assistant(words("Let me look.")),
  assistant({ type: "tool_use", id: name, name, input: {} }),
  user([{ type: "tool_result", tool_use_id: name, content }]),
];

test("a prompt gets its block, and a turn is stored once, without its tools' words", async (t) => {
  const { memory, fire, write, said } = await session(t);
  await memory.tell("I am allergic to walnuts.");
  const [prompt, answer] = ["I moved to Lisbon. What am I allergic to?", "Walnuts, so ask at each bakery there."];
  const { json, exit } = await fire("UserPromptSubmit", { prompt, prompt_id: "p1" });
  const { hookEventName, additionalContext } = json.hookSpecificOutput;
  assert.deepEqual([exit, hookEventName], [0, "UserPromptSubmit"]);
  assert.match(additionalContext, /^<keepsake-memory>.*walnuts.*<\/keepsake-memory>$/s);

  const context = { type: "attachment", attachment: { type: "hook_additional_context", content: [additionalContext] } };
  write(user([words("<ide_opened_file>a.rs</ide_opened_file>"), words(prompt)], { promptId: "p1" }), context);
  write(
    ...used("Read", "I live in Ostrava"),
    user("I live in Ostrava", { isSidechain: true }),
    assistant(words(answer)),
  );
  for (const stop_hook_active of [false, true]) {
    const stop = await fire("Stop", { prompt_id: "p1", stop_hook_active, last_assistant_message: answer });
    assert.deepEqual([stop.exit, stop.out, stop.err], [0, "", ""]);
  }
  assert.deepEqual(said().slice(1), [prompt, answer]);
  assert.ok(await memory.fact(/Lisbon/));
  // The model still sees the first block.
  assert.doesNotMatch(
    (await fire("UserPromptSubmit", { prompt: "What am I allergic to?" })).out,
    /allergic to walnuts/,
  );
});

test("a stop alone stores the turn from the transcript, and works without one too", async (t) => {
  const { fire, write, said } = await session(t);
  await fire("UserPromptSubmit", { prompt: "My kayak is green." });
  await fire("Stop", { last_assistant_message: "A fine colour." });
  write(user("My canoe is red."), assistant(words("Easy to spot.")));
  await fire("Stop", {});
  assert.deepEqual(said(), ["My kayak is green.", "A fine colour.", "My canoe is red.", "Easy to spot."]);
});

test("what no person wrote is not stored, nor an answer that may repeat what was forgotten", async (t) => {
  const { fire, write, said } = await session(t);
  await fire("UserPromptSubmit", { prompt: "I live in Ostrava", prompt_id: "p1", source: "loop_wakeup" });
  write(user("I live in Ostrava", { promptId: "p1" }));
  await fire("Stop", { prompt_id: "p1" });
  write(user("<task-notification>I live in Ostrava</task-notification>"));
  await fire("Stop", { last_assistant_message: "The task has ended." });
  await fire("UserPromptSubmit", { prompt: "I live in Ostrava", agent_id: "a1" });
  write(user("Drop that."), ...used("mcp__keepsake__memory_forget", "Forgot 1."));
  await fire("Stop", { last_assistant_message: "No more Ostrava." });
  assert.deepEqual(said(), ["Drop that."]);
});

test("within OpenClaw it does nothing, and no failure makes Claude Code drop the prompt", async (t) => {
  const { memory, flags, fire } = await session(t);
  await memory.tell("I am allergic to walnuts.");
  const inside = await fire("UserPromptSubmit", { prompt: "What am I allergic to?" }, { OPENCLAW_CLI: "1" });
  assert.deepEqual([inside.exit, inside.out], [0, ""]);
  for (const [more, input, cause] of [
    [[], "{oops", /standard input/],
    [[], '{"hook_event_name":"UserPromptSubmit","session_id":"s"}', /needs a `prompt`/],
    [["--scope", "all"], "{}", /one person's or group's/],
  ]) {
    const { exit, out, err } = await keepsake(["hook", ...flags, ...more], { input });
    assert.deepEqual([exit, out, cause.test(err)], [1, "", true], err);
  }
});
