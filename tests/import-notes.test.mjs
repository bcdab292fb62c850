// Notes as people and agents keep them: one to a line, struck through, or in an OpenClaw workspace.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, importer } from "./support/files.mjs";
import { fakePassword, filesHolding, openMemory, rows, scratch } from "./support/store.mjs";

const having = (facts, holds) => facts.filter(({ status }) => (status === "active") === holds).map(({ text }) => text);

test("each line of a list without bullets is a memory, with its day", async (t) => {
  const { memory, run } = await importer(t);
  const notes = ["User keeps bees.", "User lives in Porto.", "User is allergic to walnuts."];
  const lines = (line) => notes.map((note, n) => line(note, n + 15)).join("\r\n");
  for (const text of [
    lines((note, day) => `[2024-11-${day}] - ${note}`),
    lines((note, day) => `2024-11-${day}: ${note}`),
    lines((note, day) => `2024-11-${day}\t${note}`),
    lines((note, day) => `${day}.11.2024 09:30 – ${note}`),
    lines((note, day) => `**Nov ${day}, 2024** | ${note}`),
    lines((note, day) => `${day - 14}. [11/${day}/2024]. ${note}`),
    lines((note, day) => `- (2024-11-${day}) ${note}`),
    lines((note, day) => `${note} (2024-11-${day})`),
    `What I have saved:\n${lines((note, day) => `[2024-11-${day}] - ${note}`)}`,
    `\`\`\`\n${lines((note, day) => `[2024-11-${day}] - ${note}`)}\n\`\`\``,
  ]) {
    const { facts } = await run(file("saved.txt", text));
    assert.deepEqual(
      facts.map(({ firstSeen, text }) => `${firstSeen.slice(0, 10)} ${text}`),
      notes.map((note, n) => `2024-11-${n + 15} ${note}`),
      text,
    );
  }
  for (const text of [lines((note) => note), lines((note) => `[unknown] - ${note}`), `- ${lines((note) => note)}`]) {
    assert.deepEqual((await run(file("saved.txt", text))).texts, notes, text);
  }
  assert.match((await run(file("a.txt", "[03/04/2024] - User keeps bees."))).problems[0].message, /--date-order/);
  const needed = ["2024-11-05 was wet", "Ines's birthday (1985-03-14)", "2999-01-01: Open the time capsule"];
  assert.deepEqual((await run(file("a.txt", needed.join("\n")))).texts.sort(), needed.sort());

  await memory.import({
    files: [
      file(
        "saved.txt",
        lines((note, day) => `[2024-11-${day}] - ${note}`),
      ),
    ],
  });
  await memory.say("I moved to Lisbon.");
  await memory.settle();
  assert.deepEqual(having(await memory.facts({ history: true }), false), ["User lives in Porto."]);
});

test("what is struck through or marked as superseded is history", async (t) => {
  const { run } = await importer(t);
  const [old, now] = ["I live in Berlin", "I live in Lisbon"];
  for (const text of [
    `- ${now}\n- ~~${old}~~`,
    `${now}\n~~${old}~~`,
    "- I live in ~~Berlin~~ Lisbon",
    `- ${now}\n- <del>${old}</del>`,
    `[2024-01-05] - ${now}\n~~[2025-01-05] - ${old}~~`,
    `- ${now}\n- ${old} (superseded)`,
    `- ${now}\n- ${old} <!-- status: superseded -->`,
    `- ${now}\n  - status: active\n- ${old}\n  - status: superseded`,
    `${now}\nstatus: active\n\n${old}\nstatus: superseded`,
    `status: superseded\n${old}\n\nstatus: active\n${now}`,
    `${old}\n<!-- superseded -->\n\n${now}`,
    `<!-- observed: 2026-05-10 | status: superseded -->\n\n- ${old}\n\n- ${now}`,
    `<!-- observed: 2025-01-02 | status: active -->\n- ${now}\n<!-- observed: 2026-05-10 | status: superseded -->\n- ${old}`,
    `## Flat\n**Status:** Superseded\n### Where\n${old}\n## House\n${now}`,
    `- ${now}\n\n## Outdated\n- ${old}`,
  ]) {
    const { facts } = await run(file("a.md", text));
    assert.deepEqual([having(facts, true), having(facts, false)], [[now], [old]], text);
  }
  for (const text of [
    `---\nstatus: superseded\n---\n${old}`,
    `- ~~Flat~~\n  - Third floor`,
    `## ~~Flat~~\n- Third floor`,
  ]) {
    const { facts } = await run(file("a.md", text));
    assert.deepEqual([having(facts, true), facts.length > 0], [[], true], text);
  }
  assert.deepEqual(having((await run(file("a.md", `- ${old}\n- ~~${old}~~`))).facts, true), [old]);
});

test("history replaces nothing, and striking a note retires its earlier import", async (t) => {
  const memory = await openMemory(t);
  const take = (text) => memory.import({ files: [file("MEMORY.md", text)] });
  await take("- I work at Alder\n- Bins go out on Monday");
  await memory.say("I live in Porto.");
  await memory.settle();
  const struck = "- ~~I work at Alder~~\n- ~~Bins go out on Monday~~\n- ~~I live in Berlin~~\n- ~~I live in Porto~~";
  await take(`${struck}\n- [ ] ~~Call the roofer~~`);
  await memory.settle();
  assert.deepEqual(having(await memory.facts({ history: true }), true), ["I live in Porto"]);
  assert.equal((await take(struck)).imported, 0);
  const recalled = async (query) => JSON.stringify(await memory.recall({ query }));
  assert.doesNotMatch(await recalled("Where do I live and work?"), /Berlin|Alder/);
  assert.match(await recalled("Where did I use to live before?"), /Berlin/);
  assert.doesNotMatch(JSON.stringify(await memory.agenda()), /roofer/);
});

test("a secret is screened though its label is a title or on another line", async (t) => {
  const [memory, password] = [await openMemory(t), fakePassword()];
  const texts = [
    `# Wifi password\n- ${password}`,
    `Wifi password:\n${password}\nUser rows.`,
    `The wifi password is\n${password}`,
  ];
  await memory.import({ files: texts.map((text) => file("MEMORY.md", text)) });
  assert.ok((await memory.facts()).length >= 3);
  assert.deepEqual(filesHolding(memory.dir, password), []);
});

const excerpt = (key, said) => `# Session: 2026-01-03 09:30:00 Europe/Berlin

- **Session Key**: ${key}
- **Session ID**: 7d
- **Source**: telegram

## Conversation Summary

user: ${JSON.stringify(said)}
assistant: "Noted. My name is Wren, by the way."
`;

const WORKSPACE = {
  "AGENTS.md": "- Read the notes first",
  "SOUL.md": "- Be kind",
  "IDENTITY.md": "# IDENTITY.md\n\n- **Name:**\n  Wren\n- **Vibe:** dry",
  "DREAMS.md": "I dreamt that I live in Atlantis.",
  "USER.md": `# USER.md - About Your Human

- **Name:** Ada Quill
- **Pronouns:** _(optional)_
- **Timezone:** Europe/Lisbon
- **Notes:**

## Directives

<!-- observed: 2025-05-10 | status: superseded -->

- Prefer long explanations.

<!-- observed: 2025-07-27 | status: active -->

- Prefer short summaries.

<!-- observed: YYYY-MM-DD | status: active -->

- Prefer ...

## Related

- [Agent workspace](/concepts/agent-workspace)
`,
  "MEMORY.md": `# MEMORY.md - Wren's Long-Term Memory

- The boiler is serviced each May

## About me

- My name is Wren.
- I prefer dry humour.

## Promoted From Short-Term Memory (2026-02-01)

<!-- openclaw-memory-promotion:memory:memory/2025-01-02.md:1:1 -->
- I live in Porto. [score=0.812 signals=3 recalls=3 avg=0.620 source=memory/2025-01-02.md:1-1] <!-- importance: 8 -->
`,
  "memory/2025-01-02.md": "- I live in Porto.",
  "memory/2026-01-02.md": `# 2026-01-02 - A quiet day

- I live in Lisbon.
- Ada named me Wren today. The ferry was late

## Light Sleep
<!-- openclaw:dreaming:light:start -->
- Candidate: User lives in Atlantis
<!-- openclaw:dreaming:light:end -->
`,
  "memory/2026-01-03-0930.md": excerpt("agent:main:main", "I am allergic to walnuts.\nThanks"),
  "memory/2026-01-03-0931.md": excerpt("agent:main:telegram:direct:101", "My name is Kim. I live in Atlantis."),
  "memory/2026-01-03-0932.md": excerpt("agent:main:telegram:group:-100501", "I live in Atlantis."),
  "memory/dreaming/light/2026-01-04.md": "- User lives in Atlantis",
  "users/p-2/USER.md": "- **Name:** Kim",
};

test("a workspace gives what is the owner's, and says what it passed over and why", async (t) => {
  const [memory, dir] = [await openMemory(t, { config: { timeZone: "UTC" } }), scratch()];
  for (const [name, text] of Object.entries(WORKSPACE)) file(name, text, dir);
  const report = await memory.import({ files: [dir] });
  await memory.settle();
  const facts = await memory.facts({ history: true });
  assert.deepEqual(having(facts, true).sort(), [
    "I am allergic to walnuts",
    "I live in Lisbon.",
    "Prefer short summaries.",
    "The assistant wrote of itself: I prefer dry humour.",
    "The boiler is serviced each May",
    "The ferry was late",
    "User's name is Ada Quill",
    "User's time zone is Europe/Lisbon",
  ]);
  assert.deepEqual(having(facts, false).sort(), ["I live in Porto.", "Prefer long explanations."]);
  const fact = (words) => facts.find(({ text }) => text.includes(words));
  assert.deepEqual([fact("humour").kind, fact("humour").origin], ["note", "assistant-inferred"]);
  assert.deepEqual(
    [fact("short").firstSeen, fact("walnuts").firstSeen],
    ["2025-07-27T12:00:00.000Z", "2026-01-03T08:30:00.000Z"],
  );
  assert.deepEqual(rows(memory.dir, "SELECT text FROM message WHERE text LIKE '%Atlantis%'"), []);
  const { hits } = await memory.recall({ query: "What is my name?" });
  assert.equal(hits[0].text, "User's name is Ada Quill");

  const reasons = {
    "AGENTS.md": /instructions/,
    "DREAMS.md": /dreams/,
    "IDENTITY.md": /about the assistant/,
    "SOUL.md": /about the assistant/,
    "memory/2026-01-03-0931.md": /guest/,
    "memory/2026-01-03-0932.md": /group/,
    "memory/dreaming": /dreams/,
    users: /other people/,
  };
  assert.deepEqual(
    report.passedOver.sort(),
    Object.keys(reasons).map((name) => `${dir}/${name}`),
  );
  for (const [name, reason] of Object.entries(reasons))
    assert.match(report.passedOverBecause[`${dir}/${name}`], reason);
  assert.equal((await memory.import({ files: [dir] })).imported, 0);

  // One of its files alone is read in the same way.
  await memory.import({ files: [`${dir}/MEMORY.md`], agent: "other" });
  assert.doesNotMatch(
    JSON.stringify((await memory.facts({ caller: { owner: true, agent: "other" } })).map(({ text }) => text)),
    /Wren/,
  );
});

test("a title that says whom the notes are about stays before them", async (t) => {
  const { run } = await importer(t);
  assert.deepEqual((await run(file("zoe.md", "# Zoë\n- Lives in Porto"))).texts, ["Zoë: Lives in Porto"]);
  assert.deepEqual((await run(file("MEMORY.md", "# Zoë\n- Rows\n# Idris\n- Sails"))).texts, [
    "Zoë: Rows",
    "Idris: Sails",
  ]);
});

test("a note that was imported with its title before it is known without", async (t) => {
  const memory = await openMemory(t);
  await memory.import({ files: [file("a.json", [{ content: "Wren's notebook: The safe is behind the owl" }])] });
  await memory.command(`/memory-forget ${(await memory.facts())[0].id}`);
  await memory.import({ files: [file("MEMORY.md", "# Wren's notebook\n- The safe is behind the owl")] });
  assert.deepEqual(await memory.facts(), []);
});
