// The stores and the prompts that the model of chances is fitted on.
//
// A case is { name, sessions, questions, replies? }, and a question { query, now, evidence, caller?, search?, part? }.
// One without evidence needs no memory. `part` is the stretch of a long prompt that does.
import { join } from "node:path";
import { seeded } from "../lib/random.mjs";
import { readLines, readSet } from "../lib/score.mjs";

const data = (name) => readLines(join(import.meta.dirname, "data", `${name}.jsonl.gz`));
const [frames, unrelated] = [data("frames"), data("unrelated")];
const next = seeded(15);

const some = (all, count) =>
  all
    .map((one) => [next(), one])
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, one]) => one);
const needless = (prompts, { now, caller }) => prompts.map((query) => ({ query, now, caller, evidence: [] }));
const inLanguage = (code) => unrelated.filter(({ language }) => language === code).map(({ prompt }) => prompt);
const answered = (questions) => questions.filter(({ evidence }) => evidence.length > 0);
const framed = (query) => some(frames, 1)[0].text.replace("{Q}", () => query);

/** Some of the questions inside long prompts, and as many long prompts that need nothing. */
function long(questions, count) {
  const asked = some(answered(questions), count);
  const others = some(inLanguage("en"), asked.length).map((query, n) => framed(n % 2 ? query : ""));
  return [
    ...asked.map((one) => ({ ...one, query: framed(one.query), part: one.query })),
    ...needless(others, asked[0]),
  ];
}

/** Searches for a word or two, which whatever has them answers. */
function bareWords(sessions, count, { now, caller }) {
  const wordsOf = ({ text }) => text.toLowerCase().match(/\p{sc=Latin}{6,}/gu) ?? [];
  const messages = sessions.flatMap((session) => session.messages);
  return some(
    messages.filter((message) => wordsOf(message).length > 1),
    count,
  ).map((message, n) => {
    const words = some(wordsOf(message), 1 + (n % 2));
    const having = messages.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word.slice(0, -1))));
    return { query: words.join(" "), now, caller, evidence: having.map(({ id }) => id), search: true };
  });
}

/** Adds long prompts, searches, and prompts that need nothing, of which `others` are in English. */
function varied(one, others, count) {
  const isEnglish = one.language === "en";
  const prompts = [...some(inLanguage(one.language), count), ...(isEnglish ? some(others, count) : [])];
  const [asked, none] = [answered(one.questions), needless(prompts, one.questions[0])];
  const searches = [...some(asked, count / 2), ...some(none, count / 6)].map((query) => ({ ...query, search: true }));
  const extra = [...(isEnglish ? long(asked, count / 3) : []), ...bareWords(one.sessions, count / 6, asked[0])];
  return { ...one, questions: [...one.questions, ...none, ...searches, ...extra] };
}

/** A memory's first days: each caller has a conversation or two of `life`, and asks about those and about others. */
function firstDays(life, others) {
  const direct = answered(life.questions).filter(({ kind }) => ["direct", "update", "implicit"].includes(kind));
  const [sessions, questions] = [[], []];
  for (const [n, question] of some(direct, 12).entries()) {
    const caller = { channel: "fit", sender: String(n) };
    const has =
      ({ evidence, stale = [] }) =>
      ({ messages }) =>
        messages.some(({ id }) => [...evidence, ...stale].includes(id));
    const beside = some(life.sessions, n % 4);
    const own = life.sessions.filter((session) => has(question)(session) || beside.includes(session));
    const isKept = ({ id }) => n % 4 > 0 || question.evidence.includes(id);
    const kept = own.map((session) => ({ ...session, caller, messages: session.messages.filter(isKept) }));
    sessions.push(...kept.filter(({ messages }) => messages.length > 0));
    const unanswerable = some(
      direct.filter((other) => other.kind !== "implicit" && !own.some(has(other))),
      1,
    ).map(({ query }) => query);
    const prompts = [...some(inLanguage(life.language), 1), ...(life.language === "en" ? some(others, 1) : [])];
    const asked = [{ ...question, caller }, ...needless([...prompts, ...unanswerable], { ...question, caller })];
    questions.push(...asked, ...asked.map((one) => ({ ...one, search: true })), ...bareWords(kept, 1, asked[0]));
  }
  return { name: `${life.name}-first-days`, sessions, questions };
}

/** The same for short, plain notes. Each caller has from one to thirty, each in a chat of its own. */
function notes([language, rows], others) {
  const [sessions, questions, now] = [[], [], "2025-03-01T12:00:00Z"];
  const sizes = language === "en" ? [1, 1, 2, 2, 3, 4, 6, 10, 30] : [1, 2, 4, 7];
  for (let [first, n] = [0, 0]; first < rows.length; first += sizes[n++ % sizes.length]) {
    const [own, caller] = [rows.slice(first, first + sizes[n % sizes.length]), { channel: "fit", sender: String(n) }];
    const message = ({ said }, m) => ({ id: `n${m}`, role: "user", time: "2025-02-01T12:00:00Z", text: said });
    sessions.push(...own.map((row, m) => ({ session: `s${m}`, caller, messages: [message(row, m)] })));
    const count = Math.ceil(own.length / 3);
    const unanswerable = some(
      rows.filter((row) => !own.includes(row)),
      own.length,
    ).map(({ ask }) => ask);
    const prompts = [
      ...unanswerable,
      ...some(inLanguage(language), count),
      ...(language === "en" ? some(others, count) : []),
    ];
    const asked = [
      ...own.map(({ ask }, m) => ({ query: ask, now, caller, evidence: [`n${m}`] })),
      ...needless(prompts, { now, caller }),
    ];
    questions.push(...asked, ...some(asked, own.length).map((one) => ({ ...one, search: true })));
  }
  return { name: `notes-${language}`, sessions, questions };
}

/** One person's tastes, each said in a chat of its own, among other people's chats about nothing personal. */
function tastes([person, rows], filler) {
  const at = (day) => new Date(Date.UTC(2025, 0, 1 + day)).toISOString();
  const said = rows.map(({ said, reply }, n) => [
    { id: `t${n}`, role: "user", text: said },
    ...(n % 2 ? [{ id: `r${n}`, role: "assistant", text: reply }] : []),
  ]);
  const chats = some([...said, ...some(filler, person % 2 ? 24 : 8)], Infinity);
  return {
    name: `tastes-${person}`,
    language: "en",
    sessions: chats.map((chat, n) => ({ session: `s${n}`, messages: chat.map((one) => ({ ...one, time: at(n) })) })),
    questions: rows.map(({ ask }, n) => ({ kind: "implicit", query: ask, now: at(90), evidence: [`t${n}`] })),
  };
}

/** The files are those of docs/benchmarks.md. */
export function cases({ daily, longmemeval, strangers }) {
  const others = readLines(strangers).map(({ prompt }) => prompt);
  const isFiller = ([{ text }]) => !/\b(I|my)\b/.test(text) && !others.includes(text);
  const chats = readSet(longmemeval).flatMap(({ sessions }, n) =>
    sessions.map(({ messages }) => messages.slice(0, 10).map((message) => ({ ...message, id: `${n}-${message.id}` }))),
  );
  const filler = chats.filter((chat) => chat.length > 0 && isFiller(chat));
  const lives = data("lives");
  const people = Map.groupBy(data("tastes"), ({ person }) => person);
  return [
    varied({ ...readSet(daily)[0], name: "daily", language: "en" }, others, 150),
    ...data("chats").map((chat) => varied(chat, others, 60)),
    ...[...people].map((person) => varied(tastes(person, filler), others, 18)),
    ...[...Map.groupBy(data("notes"), ({ language }) => language)].map((some) => notes(some, others)),
    ...lives.filter(({ replies }) => !replies).map((life) => firstDays(life, others)),
    ...lives.map((life) => varied(life, others, 18)),
  ];
}
