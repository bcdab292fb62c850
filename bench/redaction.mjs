// Measures redaction against the host's own redactor.
//
//   node bench/redaction.mjs [labelled-set.jsonl.gz ...]
//
// Chat text comes from the sets given, or is generated from a fixed seed. The host is found through
// $OPENCLAW_BIN, or else in .cache/host.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { redact } from "../js/memory.js";

const MB = 1_000_000;
const ROUNDS = 3;
/** Throughput is taken on about this many bytes: a large set is sampled, and a small one repeated. */
const SAMPLE_BYTES = 4 * MB;

/** Each is repeated to the size wanted. */
const AWKWARD = {
  "one letter": "a",
  digits: "4",
  "digit groups": "4111 ",
  "bare labels": "password ",
  "chained labels": "key=",
  "open quotes": "token: “",
  "unfinished sentences": "the password is the ",
  "token prefixes": "sk-",
  "JWT openings": "eyJ",
  "URL openings": "a://b:",
  "key headers": `${"-".repeat(5)}BEGIN PRIVATE KEY${"-".repeat(5)}\n`,
  "CJK labels": "密码是",
  addresses: "ab:c1@d.e",
  "open calls": 'auth("',
  echoes: "echo a | ",
  "bare commands": "net user -a ",
  "lists of passwords": "my passwords are and ",
  "repeated flags": "mysql -p -pa1 ",
  "AUTH commands": "AUTH a ",
  shares: 'net use "\\a ',
  "Wi-Fi fields": "WIFI:S:",
  "router lines": "enable password 0 ",
  logins: "log in to ",
  "labels of codes": "backup codes 1 a ",
  "lists of codes": "backup codes: a1b2c3, d4e5f6 ",
  markers: "[REDACTED:password]",
  secrets: "password=hunter2 ",
};

const WORDS = `I you we the a to of and in for that it is was have with on my this can what about weekend trip recipe
  meeting project garden really think help plan next week maybe friend book music morning budget key pass token
  password secret code 12 2025 café 谢谢`.split(/\s+/);

function generatedChat() {
  let state = 1;
  /** @param {number} bound */
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  // The lower of two draws favours the common words at the start of the list.
  const word = () => WORDS[Math.min(below(WORDS.length), below(WORDS.length))];
  const sentence = () => `${Array.from({ length: 4 + below(14) }, word).join(" ")}${".?!"[below(3)]}`;
  return Array.from({ length: 20_000 }, () => Array.from({ length: 1 + below(6) }, sentence).join(" "));
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function labelledChat(path) {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split("\n");
  return lines.flatMap((line) => {
    /** @type {{ text: string, sessions?: { messages: { text: string }[] }[] }} */
    const row = JSON.parse(line);
    return (row.sessions?.flatMap((session) => session.messages) ?? [row]).map((message) => message.text);
  });
}

/** @returns {Promise<(text: string) => string>} */
async function hostRedactor() {
  const cached = fileURLToPath(new URL("../.cache/host/node_modules/openclaw/package.json", import.meta.url));
  const entry = process.env.OPENCLAW_BIN ?? cached;
  if (!existsSync(entry)) {
    console.error(`No OpenClaw at ${entry}. Run \`npm start\` once, or set OPENCLAW_BIN to its entry script.`);
    process.exit(1);
  }
  const module = createRequire(realpathSync(entry)).resolve("openclaw/plugin-sdk/logging-core");
  const { redactSensitiveText } = await import(pathToFileURL(module).href);
  return (text) => redactSensitiveText(text, { mode: "tools" });
}

/**
 * The shortest of a few rounds, in milliseconds of processor time, which a busy machine disturbs less than the clock.
 * @param {(text: string) => string} redactor
 * @param {string[]} texts
 */
function time(redactor, texts, rounds = ROUNDS) {
  const round = () => {
    const start = process.cpuUsage();
    for (const text of texts) redactor(text);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  return Math.min(...Array.from({ length: rounds }, round));
}

/** @param {string[]} texts */
const bytesOf = (texts) => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);

console.log(`First call: ${time(redact, ["my password is hunter2"], 1).toFixed(1)} ms`);

const paths = process.argv.slice(2);
const chat = [...new Set(paths.length > 0 ? paths.flatMap(labelledChat) : generatedChat())];
const altered = chat.filter((text) => redact(text) !== text).length;
console.log(`Altered: ${altered} of ${chat.length} distinct messages (${((100 * altered) / chat.length).toFixed(3)}%)`);

const stride = Math.ceil(bytesOf(chat) / SAMPLE_BYTES);
const repeats = Math.max(1, Math.round(SAMPLE_BYTES / bytesOf(chat)));
const sample = Array.from({ length: repeats }, () => chat.filter((_, index) => index % stride === 0)).flat();
// In turns, and often enough for V8 to have optimised both.
const [redactors, best] = [
  [redact, await hostRedactor()],
  [Infinity, Infinity],
];
for (let round = 0; round < 2 * ROUNDS; round++) {
  for (const [n, redactor] of redactors.entries()) best[n] = Math.min(best[n], time(redactor, sample, 2));
}
const [ours, host] = best.map((ms) => bytesOf(sample) / ms / 1000);
console.log(`Throughput: ${ours.toFixed(0)} MB/s, the host ${host.toFixed(1)} MB/s, ${(ours / host).toFixed(1)} times`);

console.log(`\n${"Awkward input".padEnd(22)}${["1 MB, ms", "10 MB, ms", "ratio"].map((h) => h.padStart(11)).join("")}`);
for (const [name, unit] of Object.entries(AWKWARD)) {
  const [small, large] = [MB, 10 * MB].map((size) => time(redact, [unit.repeat(size / Buffer.byteLength(unit))], 2));
  console.log(name.padEnd(22) + [small, large, large / small].map((figure) => figure.toFixed(1).padStart(11)).join(""));
}
