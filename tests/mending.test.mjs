// Correcting, restoring, pinning and sharing change what they name, and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAgo, member, openFacts, stranger } from "./support/facts.mjs";
import { withScript } from "./support/language-model.mjs";
import { servePage } from "./support/page.mjs";

/** A store that was told each of `said` on a day of its own. */
async function told(t, ...said) {
  const memory = await openFacts(t);
  for (const [n, text] of said.entries()) await memory.hear(text, { time: daysAgo(50 - 10 * n) });
  await memory.settle();
  const correct = async (pattern, text) => memory.run(`/memory-correct ${(await memory.fact(pattern)).id} ${text}`);
  return { ...memory, correct };
}

test("a fact of the profile still opens sessions after it was pinned and unpinned", async (t) => {
  const memory = await told(t, "I'm allergic to peanuts");
  const { id } = await memory.fact(/peanuts/);
  for (const flag of ["", "--off", "--off"]) await memory.run(`/memory-pin ${id} ${flag}`);
  assert.match(await memory.block("hello", { session: "new" }), /peanuts/);
});

for (const [first, second, corrected] of [
  ["I love cilantro", "I hate cilantro", "I hate celery"],
  ["I live in Porto", "I live in Ghent now", "I work at Ghent University"],
  ["I work at Norvale", "I work at Eastmark now", "I no longer work at Dunmore"],
]) {
  test(`correcting "${second}" to "${corrected}" leaves "${first}" in the past`, async (t) => {
    const memory = await told(t, first, second);
    const before = await memory.fact(new RegExp(first));
    await memory.correct(new RegExp(second), corrected);
    const after = await memory.fact(new RegExp(first));
    assert.deepEqual([after.status, after.validity], ["superseded", before.validity]);
    assert.ok(!(await memory.block(`Is it true that ${first}?`)).includes(`: ${first}`));
  });
}

test("a corrected value has held since it was first said", async (t) => {
  const memory = await told(t, "I live in Porto", "I live in Gent now");
  const { validity } = await memory.fact(/Porto/);
  await memory.correct(/Gent/, "I live in Ghent");
  assert.deepEqual((await memory.fact(/Porto/)).validity, validity);
  assert.deepEqual((await memory.fact(/Ghent/)).validity, [{ from: validity[0].to, to: null }]);
});

test("a correction's entities and relations are those of its new words", async (t) => {
  const memory = await told(t, "My sister Ines lives in Lisbon");
  await memory.correct(/Lisbon/, "My sister Ines lives in Ghent");
  const { entities, relations } = await memory.fact(/Ghent/);
  assert.deepEqual(entities.map(({ name }) => name).sort(), ["Ghent", "Ines", "user"]);
  assert.deepEqual(relations.map(({ label, to }) => `${label} ${to}`).sort(), ["lives_in Ghent", "sister Ines"]);
  assert.match(await memory.block("Where does my sister live?"), /Ghent/);
});

test("a kind and an entity that the rules cannot tell outlast a correction", async (t) => {
  const said = "the allotment's over in Bramley";
  const memory = await withScript(t, {
    [said]: { op: "add", kind: "profile", statement: "The allotment lies in Bramley" },
  });
  await memory.tell(said);
  await memory.tool("entity_create", { name: "Bramley", type: "place" });
  await memory.settle();
  await memory.run(`/memory-correct ${(await memory.fact(/lies in/)).id} The allotment lies in Horsforth`);
  assert.partialDeepStrictEqual(await memory.fact(/Horsforth/), {
    kind: "profile",
    entities: [{ name: "Horsforth", kind: "place" }],
  });
});

test("a command and a tool name the other memories that have the corrected name", async (t) => {
  const memory = await told(t, "I work at Alder", "I keep bees");
  const id = await memory.store("Payday at Alder is the 25th");
  await memory.store("Alder trees line the river", {}, stranger("7"));
  const reply = await memory.correct(/work at/, "I work at Cobalt");
  assert.deepEqual(reply.split("\n").slice(2), [`• [${id}] Payday at Alder is the 25th`]);
  const { content } = await memory.tool("memory_update", { id, content: "Payday at Cobalt is the 25th" });
  assert.equal(content[0].text, `Updated ${id}.`);
  const again = await memory.tool("memory_update", { id, content: "Payday at Dunmore is the 25th" });
  assert.match(again.content[0].text, /still have the old words.*I work at Cobalt/s);
});

test("a message that is corrected twice has one correction, and one that is left as it is has none", async (t) => {
  const memory = await told(t, "did the van cost 400?");
  const [{ id }] = await memory.search({ query: "van" });
  assert.match(await memory.run(`/memory-correct ${id} did the van cost 400?`), /^Nothing was changed/);
  assert.deepEqual(await memory.facts({ history: true }), []);
  for (const price of [500, 600]) await memory.run(`/memory-correct ${id} The van cost ${price}`);
  assert.deepEqual(await memory.active(), ["The van cost 600"]);
});

test("the facts that were taken from a message follow its correction", async (t) => {
  const memory = await told(t, "I love plums.", "Good morning! I am allergic to peanuts. The bus was late again.");
  for (const [query, text] of [
    ["plums", "I love figs."],
    ["peanuts", "Good morning! I am allergic to walnuts. The bus was late again."],
  ]) {
    const { id } = (await memory.search({ query })).find(({ origin }) => origin === "user");
    assert.match(await memory.run(`/memory-correct ${id} ${text}`), /^Corrected[^\n]*$/);
  }
  assert.deepEqual((await memory.active()).slice(1), ["I am allergic to walnuts", "I love figs."]);
  assert.equal((await memory.profile()).text, "I am allergic to walnuts");
});

test("the agenda follows a correction and a settled conflict", async (t) => {
  const memory = await told(t, "My birthday is 2 February", "My birthday is 9 March");
  const days = async () => (await memory.agenda({})).items.map(({ date, time }) => `${date.slice(5)} ${time}`);
  const { id } = await memory.fact(/February/);
  assert.match(await memory.run(`/memory-conflicts ${id}`), /^Kept/);
  assert.match(await memory.run(`/memory-conflicts ${id}`), /^Already kept/);
  assert.deepEqual(await days(), ["02-02 null"]);
  await memory.correct(/February/, "My birthday is 3 February");
  assert.deepEqual(await days(), ["02-03 null"]);
  await memory.tell("I have a dentist appointment tomorrow at 4pm");
  await memory.correct(/dentist/, "I have a dentist appointment tomorrow at 5pm");
  assert.deepEqual((await days()).sort(), ["02-03 null", `${daysAgo(-1).slice(5, 10)} 17:00`].sort());
});

test("a correction that leaves the day alone keeps one item on that day, moved or not", async (t) => {
  const memory = await told(t);
  const day = (ahead) => daysAgo(-ahead).slice(0, 10);
  const items = async () =>
    (await memory.agenda({})).items.map(({ text, date, time }) => [text.split(" ")[3], date, time]);
  await memory.tell("I have a physio appointment in 10 days at 9am", { time: daysAgo(5) });
  await memory.correct(/physio/, "I have a massage appointment in 10 days at 9am");
  assert.deepEqual(await items(), [["massage", day(5), "09:00"]]);

  await memory.tell("I have a vet appointment tomorrow at 11am");
  await memory.agenda({ action: "change", id: (await memory.agenda({})).items[0].id, date: day(8) });
  const [moved, ...others] = (await memory.facts()).filter(({ text }) => text.includes("vet"));
  assert.deepEqual(others, []);
  await memory.run(`/memory-correct ${moved.id} ${moved.text.replace("vet", "groomer")}`);
  assert.deepEqual((await items())[1], ["groomer", day(8), "11:00"]);

  const [task] = (await memory.agenda({ action: "add", text: "Oat milk" })).items;
  await memory.run(`/memory-correct ${task.id} The milk is to be oat`);
  assert.equal((await items()).length, 3);
});

test("whatever has ended can be made current again, and what had replaced it ends", async (t) => {
  const memory = await told(t, "I live in Porto", "I live in Ghent now", "I keep bees");
  const site = await servePage(t, memory.dir);
  const { id } = (await memory.tool("decision_record", { title: "Fire with gas", rationale: "Cheap" })).details.result;
  await memory.tool("decision_supersede", { id, title: "Fire with wood", rationale: "Ash" });
  await memory.correct(/bees/, "I keep hens");
  for (const pattern of [/Porto/, /gas/, /bees/]) {
    const response = await site.post({ action: "restore", id: (await memory.fact(pattern)).id });
    assert.match(response.headers.get("location"), /done=restore/, String(pattern));
  }
  assert.match((await memory.active()).join("|"), /^[^|]*gas[^|]*\|I keep bees\|I live in Porto$/);
  assert.doesNotMatch(await memory.block("Where do I live?"), /Ghent/);
});

test("a shared copy never passes a guest or a member off as the owner", async (t) => {
  const memory = await openFacts(t);
  const site = await servePage(t, memory.dir);
  for (const [caller, speaker, thing, expected] of [
    [stranger("7"), undefined, "plums", "the guest telegram 7"],
    [stranger("8"), "the owner", "figs", "the guest the owner"],
    [member("9"), "Una", "pears", "Una in a group"],
  ]) {
    await memory.tell(`I love ${thing}`, { caller, speaker });
    await site.post({ action: "share", id: (await memory.fact(new RegExp(thing), caller)).id, confirmed: "yes" });
    assert.ok((await memory.block(`Who loves ${thing}?`)).includes(`from ${expected}: I love ${thing}`), expected);
  }
});

test("a shared memory is listed once, and forgetting its copy leaves it", async (t) => {
  const memory = await told(t, "I keep bees");
  const { id } = await memory.fact(/bees/);
  await memory.run(`/memory-share ${id}`);
  assert.equal((await memory.tool("memory_list", {})).details.total_count, 1);
  const copy = await memory.fact(/bees/, stranger("7"));
  assert.match(await memory.run(`/forget ${copy.id}`), new RegExp(`Its original stays: ${id}`));
  assert.deepEqual([await memory.active(), await memory.active(stranger("7"))], [["I keep bees"], []]);
  assert.equal((await memory.forget({ memoryId: id, dryRun: true })).action, "preview");
  assert.match(await memory.run(`/memory-share ${id}`), /^Shared/);
  assert.deepEqual(await memory.active(stranger("7")), ["I keep bees"]);
});
