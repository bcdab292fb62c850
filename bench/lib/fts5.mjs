// The baseline: one row per message, Porter stemming, stop words dropped, BM25.
import { DatabaseSync } from "node:sqlite";

const STOP = new Set(
  `a an the of to in on at for and or is are was were be been do does did what when where who which how why i me my you
  your he she it his her they their we with that this has have had as by from about would can s`.split(/\s+/),
);

export const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Plain FTS5 behind the part of Keepsake's API that the benchmarks call. */
export function openFts5(file = ":memory:") {
  const db = new DatabaseSync(file);
  // The page cache is as large as Keepsake's.
  db.exec(`PRAGMA synchronous = OFF; PRAGMA cache_size = -16000;
    CREATE VIRTUAL TABLE IF NOT EXISTS t USING fts5 (id UNINDEXED, text, tokenize = 'porter unicode61')`);
  const insert = db.prepare("INSERT INTO t VALUES (?, ?)");
  const select = db.prepare("SELECT id, text FROM t WHERE t MATCH ? ORDER BY rank LIMIT ?");

  function search({ query, limit = 10 }) {
    const terms = [...new Set(words(query))].filter((word) => !STOP.has(word)).map((word) => `"${word}"`);
    const rows = terms.length > 0 ? select.all(terms.join(" OR "), limit) : [];
    return rows.map(({ id, text }) => ({ text, sources: [id] }));
  }

  return {
    observe({ messages }) {
      if (!db.isTransaction) db.exec("BEGIN");
      for (const { id, speaker, text } of messages) insert.run(id, `${speaker ?? ""} ${text}`);
    },
    settle: () => db.isTransaction && db.exec("COMMIT"),
    search,
    recall({ query }) {
      const texts = search({ query, limit: 50 }).map((hit) => hit.text);
      return { text: texts.join("\n") };
    },
    close: () => db.close(),
  };
}
