// Each language through the whole product, with no model of either kind. Their words are tested in crates/language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openFacts } from "./support/facts.mjs";
import { edit, openMemory, rows } from "./support/store.mjs";

const NOW = "2026-07-17T12:00:00Z";

// A job, its end, and a question about yesterday.
for (const [works, left, yesterday] of [
  ["I work at Alder.", "I no longer work at Alder.", "What did we talk about yesterday?"],
  ["Ich arbeite bei Alder.", "Ich arbeite nicht mehr bei Alder.", "Was haben wir gestern besprochen?"],
  ["Trabajo en Alder.", "Ya no trabajo en Alder.", "¿De qué hablamos ayer?"],
  ["Je travaille chez Alder.", "Je ne travaille plus chez Alder.", "De quoi avons-nous parlé hier ?"],
  ["Eu trabalho na Alder.", "Já não trabalho na Alder.", "Sobre o que falamos ontem?"],
  ["Lavoro presso Alder.", "Non lavoro più presso Alder.", "Di cosa abbiamo parlato ieri?"],
  ["Ik werk bij Alder.", "Ik werk niet meer bij Alder.", "Wat hebben we gisteren besproken?"],
  ["Я работаю в Alder.", "Я больше не работаю в Alder.", "О чём мы говорили вчера?"],
  ["Alder'de çalışıyorum.", "Artık Alder'de çalışmıyorum.", "Dün ne konuştuk?"],
  ["我在星河科技工作。", "我已经不在星河科技工作了。", "我们昨天聊了什么？"],
  ["私はアルダーで働いています。", "もうアルダーで働いていません。", "昨日は何を話した？"],
  ["저는 알더에서 일해요.", "저는 더 이상 알더에서 일하지 않아요.", "어제 무슨 얘기했지?"],
]) {
  test(`"${left}" ends a job, and "${yesterday}" finds that day alone`, async (t) => {
    const memory = await openFacts(t);
    const hasJob = async () => (await memory.active()).some((fact) => works.includes(fact));
    await memory.tell(works, { time: "2026-07-10T09:00:00Z", session: "first" });
    assert.ok(await hasJob());
    await memory.tell(left, { time: "2026-07-16T09:00:00Z", session: "second" });
    assert.ok(!(await hasJob()));
    const { text } = await memory.recall({ query: yesterday, now: NOW });
    assert.deepEqual([text.includes(left.slice(0, -1)), text.includes(works.slice(0, -1))], [true, false], text);
  });
}

// A message, a question that finds it by another form of a word, and one that shares only little words with it.
for (const [said, asked, unrelated] of [
  ["Der Haustürschlüssel ist jetzt auch hier im Flur", "Wo ist der Schlüssel?", "Ist es auch hier im Winter kalt?"],
  ["De fietssleutel ligt in een la van de kast", "Waar is de sleutel?", "Hoe hoog is een toren van steen?"],
  ["Hay dos sillas que compré para el balcón", "¿Dónde comprar?", "¿Qué hay sobre los volcanes?"],
  ["I gatti dormono sempre con noi sul divano", "Dove dorme il gatto?", "Come si gioca con il domino?"],
  ["Anahtarlarımı bir daha arabada unuttum", "anahtar nerede?", "bir yanardağ daha nasıl oluşur?"],
  ["שכחתי את המפתחות באוטו", "איפה המפתח?", "איך פותחים את החלון?"],
  ["نسيت مفتاحي في السيارة", "أين المفتاح؟", "ما هي الحرارة في الشمس؟"],
  ["Nie mam już samochodu, ale to nie jest problem", "Gdzie jest mój samochód?", "Czy to jest już wulkan?"],
]) {
  test(`"${asked}" finds its message, and "${unrelated}" gets no block`, async (t) => {
    const memory = await openMemory(t);
    await memory.say(said);
    assert.ok((await memory.recall({ query: asked })).text.includes(said));
    assert.equal((await memory.recall({ query: unrelated })).text, "");
  });
}

test("a whole word ranks above a compound that has it as a part", async (t) => {
  const memory = await openMemory(t);
  const said = ["Die Schlüssel liegen auf dem Tisch", "Die Autoschlüssel liegen auf dem Tisch"];
  for (const text of said) await memory.observe({ session: text, messages: [{ id: "m", role: "user", text }] });
  const hits = await memory.search({ query: "Wo ist mein Schlüssel?" });
  assert.deepEqual(
    hits.map((hit) => hit.text),
    said,
  );
});

test("a word that only begins like another is not forgotten unasked", async (t) => {
  const memory = await openMemory(t);
  await memory.say("Kütüphaneci bugün izinli");
  await memory.tool("memory_forget", { query: "kütüphanelerim" });
  assert.equal((await memory.search({ query: "kütüphaneci" })).length, 1);
});

test("an index with other terms is rebuilt in the background, is searched meanwhile, and can be forgotten", async (t) => {
  const now = "Anahtarlarımı dün arabada unuttum. Yedeği de evdeki çekmecede kaldı.";
  const before = "heron ".padEnd(Buffer.byteLength(now), "x");
  const first = await openMemory(t);
  const others = Array.from({ length: 450 }, (_, id) => ({ id, role: "user", text: `note number ${id}` }));
  await first.observe({ session: "others", messages: others });
  await first.say(before);
  await first.settle();
  await first.close();
  const { dir } = first;
  // The stored terms no longer fit the text, as after a change of the rules. Another process holds the job.
  edit(dir, `UPDATE message SET text = '${now}' WHERE text = '${before}'; DELETE FROM state WHERE key LIKE 'terms:%'`);
  edit(dir, `INSERT INTO job (scope, kind, due_at, holder) VALUES (0, 'indexing', ${Date.now() + 30_000}, 1)`);

  const memory = await openMemory(t, { dir });
  const found = async (query) => (await memory.search({ query })).map((hit) => hit.text);
  assert.deepEqual([await found("heron"), await found("anahtar")], [[now], []]);
  edit(dir, "UPDATE job SET due_at = 0, holder = NULL WHERE kind = 'indexing'");
  await memory.settle();
  assert.deepEqual([await found("heron"), await found("anahtar")], [[], [now]]);
  assert.equal((await found("note 7"))[0], "note number 7");
  const count = (table) => Number(rows(dir, `SELECT count(*) AS count FROM ${table}`)[0].count);
  assert.deepEqual([count("passage"), count("vector")], [453, 453]);

  await memory.tool("memory_forget", { memoryId: (await memory.search({ query: "anahtar" }))[0].id });
  assert.deepEqual([await found("anahtar"), count("passage"), count("vector")], [[], 450, 450]);
});
