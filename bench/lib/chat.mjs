// Synthetic chat: real function words around invented content words, whose frequencies follow Zipf's law.
import { between, pick, seeded } from "./random.mjs";

const VOCABULARY = 50_000;
/** The ranks that function words hold in a real language. */
const HEAD = 20;
const SESSION = 200;
const START = Date.UTC(2020, 0, 1);
const GLUE = "the the a to of and in on for with that it is was I my you we this at but have".split(" ");
const SYLLABLES = [..."bdfgklmnprtvz"].flatMap((consonant) => [..."aou"].map((vowel) => consonant + vowel));
const OPENINGS = ["what did I say about", "when did we", "where is the", "how do I", "which", "what was my"];

/** The last letter keeps stemmers from merging two words. */
function spell(rank) {
  let letters = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    letters += SYLLABLES[rest % SYLLABLES.length];
  }
  return `${letters}k`;
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => spell(rank));
const zipf = (random) => WORDS[Math.floor(HEAD * (VOCABULARY / HEAD + 1) ** random()) - HEAD];
const ranked = (random, count, low, high) => Array.from({ length: count }, () => WORDS[between(random, low, high)]);
const phrase = (random, words) => words.map((word) => (random() < 0.7 ? `${pick(random, GLUE)} ${word}` : word));
const ask = (random, words) => `${pick(random, OPENINGS)} ${phrase(random, words).join(" ")}?`;

/** For each kind of planted message: the words that it shares with its query, and those that only the query has. */
const PLANTS = {
  "a rare word": (random) => [[...ranked(random, 1, 5000, VOCABULARY), ...ranked(random, 2, 0, 300)], []],
  "common words only": (random) => [ranked(random, 4, 20, 300), []],
  "common words, and a stray rarer one": (random) => [ranked(random, 4, 20, 300), ranked(random, 1, 500, 3000)],
};

/** Messages among the oldest 2,000, each with a query that should find it. */
export const planted = Array.from({ length: 90 }, (_, n) => {
  const [random, [kind, choose]] = [seeded(-1 - n), Object.entries(PLANTS)[n % 3]];
  const [shared, stray] = choose(random);
  return { kind, id: String(22 * n), shared, query: ask(random, [...shared, ...stray]) };
});
const plantedWords = new Map(planted.map(({ id, shared }) => [id, shared]));

function message(n) {
  const [random, id, role] = [seeded(n), String(n), n % 2 ? "assistant" : "user"];
  const words = Array.from({ length: between(random, 3, role === "user" ? 13 : 25) }, () => zipf(random));
  for (const word of plantedWords.get(id) ?? []) words.splice(between(random, 0, words.length), 0, word);
  return { id, role, time: new Date(START + n * 60_000).toISOString(), text: `${phrase(random, words).join(" ")}.` };
}

/** The first `size` messages, as inputs for `observe`. A message's id is its number. */
export function* sessions(size) {
  for (let first = 0; first < size; first += SESSION) {
    const messages = Array.from({ length: Math.min(SESSION, size - first) }, (_, n) => message(first + n));
    yield { session: `chat-${first}`, messages };
  }
}

/** Questions of two to seven content words, drawn as the messages' are. */
export function queries(count) {
  const random = seeded(2 ** 30);
  const words = () => Array.from({ length: between(random, 2, 8) }, () => zipf(random));
  return Array.from({ length: count }, () => ask(random, words()));
}
