import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BIN, isolated, keepsake, on } from "../support/cli.mjs";
import { database, edit, fakeToken, filesHolding, openMemory, scratch } from "../support/store.mjs";

const BOB = { channel: "telegram", sender: "202" };

/** A store that stays open, as under a running gateway. */
async function filled(t, dir) {
  const memory = await openMemory(t, { dir });
  await memory.say("I live in Porto.");
  await memory.say("I live in Ghent now.");
  await memory.say("I work at Norvale.", BOB);
  await memory.command("/remember The gym locker word is quillfeather");
  await memory.command("/remember The pool locker is \u001b[31mnumber 12\u001b]0;title\u0007");
  await memory.settle();
  return { memory, run: on(memory.dir) };
}

test("help has examples, and wrong usage names the mistake", async () => {
  const { out, exit } = await keepsake(["--help"]);
  const names = [...out.matchAll(/^ {2}([a-z]+) {2,}[A-Z]/gm)].map(([, name]) => name);
  const promised = "status doctor search list show forget import export backfill dream backup restore ui".split(" ");
  assert.deepEqual([exit, promised.filter((name) => !names.includes(name))], [0, []]);
  for (const name of promised) {
    assert.match((await keepsake([name, "--help"])).out, /--dir.*--json.*Examples?:\n {2}(openclaw )?keepsake /s, name);
  }
  assert.match((await keepsake(["--version"])).out, /^\d+\.\d+\.\d+\n$/);
  const wrong = await keepsake(["serach", "x", "--json"]);
  assert.deepEqual([wrong.exit, wrong.json.error.code], [2, "invalid_input"]);
  assert.match(wrong.err, /'serach'.*'search'/s);
  const typo = join(scratch(), "typo");
  assert.deepEqual([(await on(typo)("status")).exit, existsSync(typo)], [3, false]);
});

test("profile shows one person's, and reread queues what no language model has read", async (t) => {
  const { run } = await filled(t);
  assert.match((await run("profile")).out, /^• \[\w{8}\] I live in Ghent now\n$/);
  assert.equal((await run("profile", "--scope", "telegram:202", "--json")).json.text, "I work at Norvale");
  assert.equal((await run("profile", "--scope", "all")).exit, 2);
  assert.match((await run("reread")).out, /Queued for the language model: 3 messages/);
});

test("add stores a memory, even in a new store, and correct and list say what came of it", async (t) => {
  const run = on(join(scratch(), "new"));
  const { id, isNew } = (await run("add", "I", "work", "at", "Alder", "--json")).json;
  assert.ok(isNew);
  assert.match((await run("add", "I work at Alder")).out, /^Already remembered/);
  await run("add", "Payday at Alder is the 25th");
  await run("add", "I keep bees", "--scope", "telegram:202");
  assert.match((await run("list", "--scope", "telegram:202")).out, /^[^\n]*I keep bees\n$/);
  assert.equal((await run("add", " ")).exit, 2);
  assert.match((await run("correct", id, "I work at Alder")).out, /^Nothing was changed/);
  const { others } = (await run("correct", id, "I work at Cobalt", "--json")).json;
  assert.partialDeepStrictEqual(others, [{ proposal: "Payday at Cobalt is the 25th" }]);

  const { memory, run: onFilled } = await filled(t);
  await memory.command(`/memory-share ${(await memory.facts()).find(({ text }) => text.includes("Ghent")).id}`);
  assert.match((await onFilled("list", "--kind", "profile")).out, /^[^\n]*, shared: I live in Ghent now\n$/);
});

test("agenda lists and changes one person's items, and export writes them as a calendar", async (t) => {
  const { run } = await filled(t);
  const day = `${new Date().getFullYear() + 2}-03-14`;
  const [item] = (await run("agenda", "add", `Optician ${day} at 16:00`, "--json")).json.items;
  assert.deepEqual([item.date, item.time], [day, "16:00"]);
  const [moved] = (await run("agenda", "move", item.id, "9am", "--json")).json.items;
  assert.deepEqual([moved.date, moved.time], [day, "09:00"]);
  assert.match((await run("export", "--format", "ics")).out, /^BEGIN:VCALENDAR\r\n.*SUMMARY:Optician/s);
  assert.match((await run("agenda", "--scope", "telegram:202")).out, /Nothing is on the agenda/);
  assert.equal((await run("agenda", "--scope", "all")).exit, 2);
  assert.equal((await run("agenda", "done", "zzzzzzzz")).exit, 3);
  await run("agenda", "cancel", moved.id);
  assert.deepEqual((await run("agenda", "--json")).json.items, []);
});

test("rename and merge change the owner's entities", async (t) => {
  const { memory, run } = await filled(t);
  await memory.say("My sister Wilhelmina rang. My neighbour Odile has the key.");
  await memory.settle();
  assert.equal((await run("rename", "Wilhelmina", "Billie", "Vance")).exit, 0);
  assert.equal((await run("merge", "Odile", "Billie Vance")).exit, 0);
  assert.equal((await run("merge", "Nobody", "Billie Vance")).exit, 3);
  const { data } = (await memory.tool("entity_list", {})).details.result;
  assert.deepEqual(
    data.map(({ name }) => name).filter((name) => /Wil|Odile|Billie/.test(name)),
    ["Billie Vance"],
  );
});

test("status, search, list and show work beside an open store, and keep to the owner unless told", async (t) => {
  const { run } = await filled(t);
  const status = (await run("status", "--json")).json;
  assert.deepEqual(
    [status.ok, status.messages, status.scopes.map(({ scope }) => scope)],
    [true, 3, ["owner", "telegram:202"]],
  );
  assert.match((await run("search", "gym", "locker")).out, /^\[\w{8}\] .*score .*\n {2}The gym locker.*\n {2}Why: /);
  assert.deepEqual((await run("search", "Norvale", "--json")).json, []);
  assert.match((await run("search", "Norvale", "--scope", "all")).out, /Norvale/);
  assert.match((await run("list", "--scope", "telegram:202")).out, /^[^\n]*telegram:202: .*Norvale.*\n$/);
  assert.equal((await run("list", "--scope", "nobody")).exit, 3);
  const listed = (await run("list", "--limit", "2")).out;
  assert.match(listed, /number 12.*3 in all; for more, pass --offset 2/s);
  assert.doesNotMatch(listed, /[^\n\P{Cc}]/u);
  const [home, ...others] = (await run("list", "--kind", "profile", "--json")).json;
  assert.deepEqual(others, []);
  assert.match((await run("show", home.id)).out, /Ghent.*Scope: owner.*History:\n.*Porto.*Sources:/s);
  assert.deepEqual(
    (await run("show", home.id, "--json")).json.history.map(({ status }) => status),
    ["superseded"],
  );
  assert.equal((await run("show", "zzzzzzzz")).exit, 3);
});

test("forget previews a topic, a period or a dry run, and erases several ids at once", async (t) => {
  const { memory, run } = await filled(t);
  const ids = (await memory.facts()).filter(({ text }) => text.includes("locker")).map(({ id }) => id);
  const preview = await run("forget", "--about", "locker", "--period", "today", "--json");
  assert.deepEqual([preview.exit, preview.json.erased, preview.json.memories], [1, false, 2]);
  const dry = await run("forget", ...ids, "--dry-run");
  assert.deepEqual([dry.exit, /^Nothing was erased. This would erase 2 memories/.test(dry.out)], [0, true]);
  assert.equal((await run("forget")).exit, 2);
  assert.equal((await memory.facts()).length, 3);
  assert.deepEqual(
    (await run("forget", ...ids, "--json")).json.forgotten.map(({ id }) => id),
    ids,
  );
  assert.equal((await run("forget", "--about", "Norvale", "--scope", "telegram:202", "--yes")).exit, 0);
  assert.deepEqual([...filesHolding(memory.dir, "locker"), ...filesHolding(memory.dir, "Norvale")], []);
});

test("forget erases by id or by clear words, down to the bytes, and never on a guess", async (t) => {
  const { memory, run } = await filled(t);
  const unclear = await run("forget", "locker", "--json");
  assert.deepEqual([unclear.exit, unclear.json.candidates.length], [3, 2]);
  assert.equal((await run("forget", unclear.json.candidates[0].id, "zzzzzzzz")).exit, 3);
  assert.equal((await memory.facts()).length, 3);
  assert.match((await run("forget", "gym", "locker", "word")).out, /^Forgot/);
  assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
  const [job] = await memory.facts({ caller: BOB });
  await run("correct", job.id, "I", "work", "at", "Eastmark");
  assert.equal((await memory.facts({ caller: BOB }))[0].text, "I work at Eastmark");
  assert.equal((await run("forget", "--sender", "telegram:202")).exit, 1);
  assert.equal((await run("forget", "--sender", "telegram:202", "--yes")).exit, 0);
  assert.deepEqual([...filesHolding(memory.dir, "Norvale"), ...filesHolding(memory.dir, "Eastmark")], []);
});

test("the bin finds the host's store and obeys the host's config, as people write it", async (t) => {
  const [HOME, token] = [scratch(), fakeToken()];
  const { memory } = await filled(t, join(HOME, ".openclaw", "keepsake"));
  const file = join(HOME, ".openclaw", "openclaw.json");
  const entry = `{ hooks: { allowConversationAccess: true }, config: { autoCapture: { blocklist: ['\${WORD}',] } } }`;
  writeFileSync(file, `\ufeff// mine\r\n{ plugins: { entries: { keepsake: ${entry} } } }\r\n`);
  const [{ id }] = await memory.facts();
  const corrected = await keepsake(["correct", id, "I live in Atlantis", "--json"], {
    env: { HOME, WORD: "atlantis" },
  });
  assert.equal(corrected.json.text, "I live in [REDACTED]");
  const elsewhere = await keepsake(["status", "--json"], { env: { OPENCLAW_STATE_DIR: join(HOME, ".openclaw") } });
  assert.equal(elsewhere.json.messages, 3);
  writeFileSync(file, `{ token: ${token} }`);
  const broken = await keepsake(["status"], { env: { HOME } });
  assert.deepEqual([broken.exit, broken.err.includes(token)], [2, false]);
  assert.match(broken.err, /openclaw\.json: it is not JSON, at line 1/);
});

test("doctor passes a sound store, and gives for each fault a fix that mends it", async (t) => {
  const { memory, run } = await filled(t);
  const failing = async (...flags) => {
    const { json, exit } = await run("doctor", "--json", ...flags);
    assert.equal(exit, json.ok ? 0 : 1);
    return Object.fromEntries(json.checks.filter(({ ok }) => !ok).map(({ name, problems }) => [name, problems[0].fix]));
  };
  assert.deepEqual(await failing(), {});
  await memory.close();
  chmodSync(database(memory.dir), 0o644);
  assert.deepEqual(await failing(), { permissions: `chmod 600 '${database(memory.dir)}'` });
  chmodSync(database(memory.dir), 0o600);
  for (const damage of ["INSERT INTO posting (posting) VALUES ('delete-all')", "DELETE FROM passage"]) {
    edit(memory.dir, damage);
    assert.deepEqual(await failing(), { index: "keepsake doctor --repair" });
    assert.deepEqual(await failing("--repair"), {});
    assert.match((await run("search", "quillfeather")).out, /gym locker/);
  }
  edit(
    memory.dir,
    `INSERT INTO job (scope, kind, due_at, attempts, error) VALUES (1, 'extraction', ${Date.now() + 3e6}, 9, 'no space')`,
  );
  assert.match(
    (await run("doctor")).out,
    /FAIL {2}jobs: The extraction job has failed 9 times\.\n +no space\n +Fix: .*--repair/,
  );
  assert.deepEqual(await failing("--repair"), {});
  edit(memory.dir, "INSERT INTO state VALUES (0, 'width:1', 384)");
  assert.deepEqual(Object.keys(await failing()), ["model"]);
});

test("a store that does not open is reported with its fix, and left as it is", async () => {
  const dir = join(scratch(), "store");
  mkdirSync(dir);
  writeFileSync(database(dir), "not a database, ".repeat(500), { mode: 0o600 });
  const [status, doctor] = [await on(dir)("status"), await on(dir)("doctor")];
  assert.deepEqual([status.exit, doctor.exit], [4, 1]);
  for (const text of [status.err, doctor.out]) assert.match(text, /Fix: .*keepsake restore/);
  assert.equal(readFileSync(database(dir), "utf8"), "not a database, ".repeat(500));
});

test("dream and backfill answer in the terminal's own terms", async (t) => {
  const { run } = await filled(t);
  assert.match((await run("dream")).out, /not due.*keepsake dream --force/s);
  assert.match((await run("dream", "--force", "--json")).json.text, /^Consolidated/);
  const backfill = await run("backfill");
  assert.deepEqual([backfill.exit, backfill.out], [2, ""]);
  assert.match(backfill.err, /no transcripts to read outside OpenClaw/);
});

test("ui serves the page until Ctrl-C", async (t) => {
  const { memory } = await filled(t);
  const child = spawn(process.execPath, [BIN, "ui", "--json", "--dir", memory.dir], { env: isolated() });
  t.after(() => child.kill());
  const { url } = JSON.parse(await once(child.stdout, "data"));
  assert.equal((await fetch(url)).status, 200);
  assert.equal((await fetch(new URL(url).origin)).status, 401);
  const taken = await on(memory.dir)("ui", "--port", new URL(url).port);
  assert.deepEqual([taken.exit, /EADDRINUSE/.test(taken.err)], [1, true]);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});
