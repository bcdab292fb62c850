// Random histories: what is forgotten is in no file, and all else is still found.
import assert from "node:assert/strict";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { test } from "node:test";
import { seeded } from "../bench/lib/random.mjs";
import { daysAgo, openFacts } from "./support/facts.mjs";
import { assertGone, said } from "./support/forgetting.mjs";

const [HISTORIES, MESSAGES, FORGETTINGS] = [6, 12, 5];

/** How a person says a thing, and how the assistant repeats it. Each has one word that nothing else has. */
const THINGS = [
  [(x) => `I live in ${x}`, (x) => `Since you live in ${x}, take a coat`],
  [(x) => `I work at ${x}`, (x) => `Your ${x} badge will get you in`],
  [(x) => `I am allergic to ${x}`, (x) => `With your ${x} allergy, read the label`],
  [(x) => `My favourite band is ${x}`, (x) => `Your favourite band, ${x}, is on tour`],
  [(x) => `The spare key is under the ${x} statue`, (x) => `You said that the spare key is under the ${x} statue`],
  [(x) => `We sailed past the ${x} lighthouse`, (x) => `When we sailed past the ${x} lighthouse it was dark`],
];

async function history(t, random) {
  const pick = (all) => all[Math.floor(random() * all.length)];
  const syllable = () => pick([..."bdfgklmnprtvz"]) + pick([..."aiou"]);
  const [memory, things] = [await openFacts(t), []];
  function fresh() {
    const [word, [say, echo]] = [`Q${syllable()}${syllable()}${syllable()}${syllable()}k`, pick(THINGS)];
    things.push({ word, text: say(word), echo: echo(word) });
    return things.at(-1);
  }
  for (let n = 0; n < MESSAGES; n++) {
    const options = { session: `chat${n % 3}`, time: daysAgo(MESSAGES - n) };
    const some = Array.from({ length: 1 + random() * 4 }, () =>
      things.length && random() < 0.2 ? pick(things) : fresh(),
    );
    const join = (text, { text: next }) => {
      const joiner = pick([". ", "! ", ".\n", ", and ", "; "]);
      return text + joiner + (/^[,;]/.test(joiner) ? next.replace(/^(?!I )./, (c) => c.toLowerCase()) : next);
    };
    await memory.hear(`${some.slice(1).reduce(join, some[0].text)}.`, options);
    const echoes = [pick(things), pick(things)].map(({ echo }) => `${echo}.`);
    await memory.tell(echoes.join(" "), { ...options, role: "assistant" });
    if (random() < 0.2) await memory.store(pick(things).text);
    if (n % 5 === 4) {
      const today =
        existsSync(memory.dir) &&
        readdirSync(memory.dir).findLast((name) => /^backup-20[^2]|^backup-202[^0]/.test(name));
      if (today) renameSync(`${memory.dir}/${today}`, `${memory.dir}/backup-2020-01-${10 + n}.db`);
      await memory.settle();
    }
  }
  return { memory, things, pick };
}

for (let seed = 1; seed <= (Number(process.env.KEEPSAKE_TEST_HISTORIES) || HISTORIES); seed++) {
  test(`history ${seed}`, async (t) => {
    const { memory, things, pick } = await history(t, seeded(seed));
    const facts = async () =>
      (await memory.facts({ history: true })).map(({ id, text, status }) => ({
        id,
        text,
        isCurrent: status === "active",
      }));
    const texts = () => said(memory.dir).join("\n").toLowerCase();
    for (let round = 0; round < FORGETTINGS; round++) {
      const [{ word, text }] = things.splice(things.indexOf(pick(things)), 1);
      const [factsBefore, before] = [await facts(), texts()];
      const wish = pick([{ query: text }, { query: word }, { about: word, confirm: true }]);
      const outcome = await memory.forget(wish);
      assert.equal(outcome.action, "deleted", JSON.stringify([wish, outcome]));
      assertGone(memory.dir, word);
      assert.deepEqual(
        await facts(),
        factsBefore.filter((fact) => !fact.text.includes(word)),
        JSON.stringify(wish),
      );
      const after = texts();
      for (const sentence of things.flatMap((thing) => [thing.text, thing.echo]).map((it) => it.toLowerCase())) {
        assert.equal(
          after.split(sentence).length,
          before.split(sentence).length,
          `${JSON.stringify(wish)} took "${sentence}"`,
        );
      }
    }
    for (const { word } of things) {
      assert.ok(
        (await memory.search({ query: word })).some((hit) => hit.text.includes(word)),
        word,
      );
    }
    for (const { text, evidence } of await memory.facts({ history: true })) {
      for (const { quote } of evidence) assert.ok(quote.includes(/Q\w+k/.exec(text)[0]), `${text} cites "${quote}"`);
    }
  });
}
