// Who is who: mentions, namesakes, merging, and the questions about one entity or all of a kind.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { member, openFacts, stranger } from "./support/facts.mjs";
import { withModel } from "./support/language-model.mjs";
import { filesHolding, scratch } from "./support/store.mjs";

const result = async (memory, tool, args, caller) => (await memory.tool(tool, args, caller)).details.result;
const people = async (memory, caller) =>
  (await result(memory, "entity_list", {}, caller)).data.filter(({ name }) => name !== "user");
const names = async (memory, caller) => (await people(memory, caller)).map(({ name }) => name).sort();
const mentions = async (memory, id) =>
  (await result(memory, "entity_graph", { entity_id: id, max_neighbors: 50 })).mentions
    .map(({ content }) => content)
    .reverse();

async function told(t, texts) {
  const memory = await openFacts(t);
  for (const text of texts) await memory.tell(text);
  return memory;
}

test("every mention is linked, by name, short name or role, and from before the introduction", async (t) => {
  const naming = [
    "Marta wants a kayak",
    "I live in Lisbon with my partner Marta",
    "is marta's train late?",
    "My partner hates olives",
  ];
  const memory = await told(t, [
    ...naming,
    "Martand rang",
    "our son is called Caspian",
    "Cas lost a tooth",
    "my son has a cold",
  ]);
  await memory.store("Marta is allergic to wasps");
  await memory.settle();
  assert.deepEqual(await mentions(memory, "Marta"), naming);
  assert.equal((await mentions(memory, "Cas")).length, 3);
  const { memories } = await result(memory, "entity_graph", { entity_id: "Marta", depth: 1 });
  assert.ok(memories.some(({ content }) => content === "Marta is allergic to wasps"));
});

test("two people of one name stay apart where the text tells them apart", async (t) => {
  const said = [
    "My sister Anna is a nurse",
    "My colleague Anna plays chess",
    "Anna, my sister, has a cold",
    "Anna rang",
  ];
  const memory = await told(t, said);
  const [colleague, sister] = await people(memory);
  assert.deepEqual(await mentions(memory, sister.id), [said[0], said[2]]);
  assert.deepEqual(await mentions(memory, colleague.id), [said[1]]);
  const block = await memory.block("What do you know about Anna?");
  assert.match(block, /of the sister: .*nurse/);
  assert.match(block, /of the colleague: .*chess/);
  assert.match(await memory.run("/memory-rename Anna Annie"), /several have that name/);
});

test("the owner merges and renames, and the old names still count", async (t) => {
  const memory = await told(t, ["My brother Robert sails", "My neighbour Bob has bees", "Bobby says hello"]);
  assert.match(await memory.run("/memory-rename Bob Robert"), /merge them/);
  assert.match(await memory.run("/memory-merge Bob Robert"), /^Merged into \[\w+\] Robert/);
  assert.equal((await result(memory, "entity_edit", { entity_id: "Robert", name: "Bobby" })).name, "Bobby");
  await memory.tell("My neighbour Bob got stung");
  assert.deepEqual(await names(memory), ["Bobby"]);
  assert.equal((await mentions(memory, "Bobby")).length, 4);
  const [file, other] = [join(scratch(), "all.jsonl"), await openFacts(t)];
  await memory.export({ file });
  await other.import({ files: [file] });
  await other.settle();
  assert.deepEqual(await names(other), ["Bobby"]);
  assert.equal((await mentions(other, "Robert")).length, 4);
});

test("an entity is its scope's, and in a group only the owner changes one", async (t) => {
  const memory = await told(t, ["My sister Ines is a nurse"]);
  await memory.tell("Ines is tall", { caller: stranger("7") });
  await memory.tell("My cousin Tomas sings", { caller: member("7") });
  assert.deepEqual(await mentions(memory, "Ines"), ["My sister Ines is a nurse"]);
  assert.doesNotMatch(await memory.block("What do you know about Ines?", { caller: stranger("7") }), /nurse/);
  assert.match(await memory.run("/memory-rename Ines X", stranger("7")), /no entity/);
  assert.match(await memory.run("/memory-rename Tomas X", member("7")), /only the owner/);
});

test("a name goes with the last message that has it, however often it was referred to", async (t) => {
  const memory = await told(t, ["I went fishing with my nephew Quillon", "my nephew caught a perch"]);
  await memory.forget({ query: "went fishing with Quillon" });
  assert.deepEqual(await names(memory), []);
  assert.deepEqual([...filesHolding(memory.dir, "Quillon"), ...filesHolding(memory.dir, "quillon")], []);
});

test("a question about somebody gets their current facts and latest mentions", async (t) => {
  const memory = await told(t, [
    "My sister Ines lives in Porto.",
    "My sister Ines moved to Ghent.",
    "The roof is done. my sister wants a kayak",
  ]);
  const block = await memory.block("What do you know about Ines?");
  assert.match(block, /Ghent.*kayak/s);
  assert.doesNotMatch(block, /Porto/);
});

test("their facts come however many mentions have followed", async (t) => {
  const mentions = Array.from({ length: 20 }, (_, n) => `Ines rang about parcel ${n}`);
  const memory = await told(t, ["My sister Ines is allergic to latex.", ...mentions]);
  const { hits } = await memory.recall({ query: "What do you know about Ines?" });
  assert.ok(hits.some(({ text, reasons }) => text.includes("latex") && reasons.includes("names Ines")));
});

test("a question about a kind gathers all its members, in whatever words they came up", async (t) => {
  const films = ["Alphaville", "Brazil", "Casablanca", "Dune", "Eraserhead", "Fargo", "Gattaca"];
  const entities = films.map((name) => ({ name, kind: "other", among: "films, movies" }));
  const memory = await withModel(
    t,
    JSON.stringify({ operations: [], entities: [...entities, { name: "Ghent", kind: "place" }] }),
  );
  for (const name of [...films, "Ghent"]) await memory.tell(`${name} last night, loved it`);
  const { hits } = await memory.recall({ query: "Which movies have I mentioned?" });
  assert.deepEqual(
    hits.map(({ text }) => text.split(" ")[0]),
    films,
  );
});

test("the language model's nicknames join two names", async (t) => {
  const entities = [{ name: "Margaret", kind: "person", nicknames: ["Peggy", "Invented"] }];
  const memory = await withModel(t, JSON.stringify({ operations: [], entities }));
  for (const text of ["Peggy is baking", "Margaret, or Peggy, is eighty", "Peggy rang", "Invented nothing"])
    await memory.tell(text);
  assert.deepEqual(await names(memory), ["Margaret"]);
  assert.equal((await mentions(memory, "Margaret")).length, 3);
});

test("projects and decisions from conversations are listed as extracted, until they are forgotten", async (t) => {
  const memory = await told(t, [
    "I started a project called Heron Count",
    "We decided to use Postgres for Heron Count.",
  ]);
  await memory.tool("project_register", { slug: "wren", name: "Wren" });
  const projects = async () =>
    (await result(memory, "project_list", {})).data.map(({ slug, extracted }) => [slug, extracted]);
  assert.deepEqual(await projects(), [
    ["wren", false],
    ["heron-count", true],
  ]);
  const [decision] = (await result(memory, "decision_list", { project: "heron-count" })).data;
  assert.deepEqual([decision.title, decision.extracted], ["We decided to use Postgres for Heron Count", true]);
  for (const session of await memory.sessions()) await memory.deleteSession({ session: session.session });
  assert.deepEqual(await projects(), [["wren", false]]);
});
