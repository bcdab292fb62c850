// The records of what turns were asked and sent: what is kept, exported and forgotten.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { daysAgo, member, openFacts } from "./support/facts.mjs";
import { Host, web } from "./support/host.mjs";
import { fakeToken, filesHolding, rows, scratch } from "./support/store.mjs";

const prompts = (dir) => rows(dir, "SELECT prompt FROM injection ORDER BY id").map(({ prompt }) => prompt);
const lines = (dir) => rows(dir, "SELECT line FROM injected ORDER BY injection, place").map(({ line }) => line);

async function opened(t, options) {
  const memory = await openFacts(t, options);
  /** Recalls, and waits until that is on record. */
  const ask = async (query, options) => {
    const block = await memory.block(query, options);
    await memory.run("/memory-why", options?.caller);
    return block;
  };
  return { ...memory, ask };
}

test("a prompt is kept as capture would keep it: screened, and not in a paused chat or with capture off", async (t) => {
  const [host, paused, token] = [new Host(t), web(), fakeToken()];
  await host.turn(web(), `Is ${token} still good?`);
  await host.command(paused, "/memory-pause");
  await host.turn(paused, "Plan the surprise party");
  await host.command(paused, "/memory-why");
  await host.restart({ config: { autoCapture: false } });
  await host.turn(paused, "Plan the surprise trip");
  await host.command(paused, "/memory-why");
  assert.match(JSON.stringify(prompts(host.dir)), /^\["Is \[REDACTED[^"]* still good\?",null,null\]$/);
  assert.deepEqual([...filesHolding(host.dir, token), ...filesHolding(host.dir, "surprise")], []);
});

test("/memory-why gives the reason for silence beside what opened the session", async (t) => {
  const memory = await opened(t);
  await memory.tell("I am allergic to peanuts");
  await memory.ask("Explain how volcanoes erupt", { session: "new" });
  assert.match(await memory.run("/memory-why"), /peanuts.*Nothing came for the message itself: nothing remembered/s);
});

test("forgetting takes the prompts and the lines with its words, and no others", async (t) => {
  const memory = await opened(t);
  await memory.tell("I keep bees. The locker word is quillfeather.");
  await memory.tell("The kiln fires on Tuesdays.");
  await memory.ask("Is quillfeather right?");
  assert.match(await memory.ask("Do I keep bees, and which locker do I use?"), /profile: I keep bees.*quillfeather/);
  await memory.ask("When does the kiln fire?");
  await memory.erase({ query: "locker word quillfeather" });
  await memory.ask("Is quillfeather really gone?");
  await memory.settle();
  assert.deepEqual(prompts(memory.dir), [null, null, "When does the kiln fire?", null]);
  assert.match(lines(memory.dir).filter(Boolean).join("|"), /^[^|]*Tuesdays\.?$/);
  assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
});

for (const [what, forget] of [
  [
    "a conversation",
    (memory) => memory.erase({ conversation: "club", confirm: true, caller: { ...member("1"), owner: true } }),
  ],
  ["a sender", (memory) => memory.run("/memory-erase telegram:9 --yes")],
]) {
  test(`forgetting ${what} takes its prompts, and leaves those that are still stored as messages`, async (t) => {
    const memory = await opened(t);
    for (const [text, sender, session] of [
      ["ok then", "9", "club"],
      ["Who brings the cake?", "8", "other"],
    ]) {
      await memory.tell(text, { caller: member(sender), session });
      await memory.ask(text, { caller: member(sender), session });
    }
    await forget(memory);
    assert.deepEqual(prompts(memory.dir), [null, "Who brings the cake?"]);
  });
}

test("an export carries the records to another store, but brings back none from before a forgetting", async (t) => {
  const [memory, other, file] = [await opened(t), await opened(t), join(scratch(), "all.jsonl")];
  await memory.tell("The locker word is quillfeather.", { time: daysAgo(1) });
  await memory.ask("Is the locker word quillfeather?");
  await memory.export({ file });
  assert.match(readFileSync(file, "utf8"), /"type":"turn".*Is the locker word/);
  for (let run = 0; run < 2; run++) await other.import({ files: [file] });
  assert.deepEqual([prompts(other.dir), lines(other.dir)], [prompts(memory.dir), lines(memory.dir)]);

  await other.erase({ about: "quillfeather", confirm: true });
  const [third, later] = [await opened(t), join(scratch(), "later.jsonl")];
  await other.export({ file: later });
  for (const path of [later, file]) await third.import({ files: [path] });
  await third.settle();
  assert.deepEqual(filesHolding(third.dir, "quillfeather"), []);
});
