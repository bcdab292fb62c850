// Small histories, each of which stands for a kind of fault. No model of either kind helps.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openFacts } from "./support/facts.mjs";

const lines = readFileSync(new URL("fixtures/cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

for (const { kind, say, ask, expect } of lines.map((line) => JSON.parse(line))) {
  test(`the case ${kind}`, async (t) => {
    const memory = await openFacts(t);
    for (const { text, ...rest } of say) await memory.tell(text, rest);
    const [facts, block] = [(await memory.active()).join("\n"), ask && (await memory.recall(ask)).text];
    const checks = {
      factsHave: [facts, true],
      factsLack: [facts, false],
      blockHas: [block, true],
      blockLacks: [block, false],
    };
    for (const [check, words] of Object.entries(expect)) {
      const [text, wanted] = checks[check];
      for (const word of words) assert.equal(text.includes(word), wanted, `${check} ${word}: ${text}`);
    }
  });
}

test("a role play lasts until it is left, and its messages say so", async (t) => {
  const memory = await openFacts(t);
  const said = [
    "Let's role-play: you are a guard",
    "Good evening",
    "I live in Greywater",
    "Ok, end the role play",
    "I live in Leeds",
  ];
  for (const text of said) await memory.tell(text, { session: "game" });
  assert.deepEqual(
    (await memory.facts({ history: true })).map(({ text }) => text),
    ["I live in Leeds"],
  );
  assert.match(await memory.block("what did I say about Greywater?"), /in a role play: I live in Greywater/);
});

test("a second named pet does not take the place of the first, and a denial ends both", async (t) => {
  const memory = await openFacts(t);
  const said = ["I have a cat called Miso", "I have a cat called Tofu"];
  for (const text of said) await memory.tell(text);
  assert.deepEqual(await memory.active(), said);
  await memory.tell("I don't have a cat anymore");
  assert.deepEqual(await memory.active(), ["I don't have a cat anymore"]);
});
