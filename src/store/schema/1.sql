-- Times are milliseconds since 1970. `item`, and the ids in `link`, are packed (see id.rs).
-- AUTOINCREMENT keeps an erased row's id from ever naming another.

CREATE TABLE scope (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  -- Running totals, so that ranking and status never count rows.
  messages INTEGER NOT NULL DEFAULT 0,
  passages INTEGER NOT NULL DEFAULT 0,
  terms INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE session (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  key TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  active_at INTEGER NOT NULL,
  ended_at INTEGER,
  end_reason TEXT,
  compacted INTEGER NOT NULL,
  parent INTEGER,
  title TEXT,
  project TEXT,
  summary TEXT,
  metadata TEXT
) STRICT;
CREATE INDEX session_key ON session (scope, key, id);
CREATE UNIQUE INDEX session_open ON session (key, scope) WHERE ended_at IS NULL;

CREATE TABLE message (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  session INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  digest TEXT NOT NULL,
  source TEXT NOT NULL,
  role TEXT NOT NULL,
  from_tool INTEGER NOT NULL,
  cues INTEGER NOT NULL,
  awaits_model INTEGER NOT NULL DEFAULT 0,
  speaker TEXT,
  sender TEXT,
  said_at INTEGER NOT NULL,
  tool_call_id TEXT,
  tool_calls TEXT,
  text TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX message_digest ON message (scope, digest);
CREATE UNIQUE INDEX message_turn ON message (scope, session, turn);
CREATE INDEX message_time ON message (scope, said_at);
CREATE INDEX message_order ON message (scope, id);
CREATE INDEX message_awaiting ON message (scope, said_at) WHERE awaits_model = 1;
CREATE INDEX message_system ON message (scope, session) WHERE role = 'system';

-- `chat` is a session's key, so that a value outlasts the closing of an idle session. `value` is JSON.
CREATE TABLE working (
  scope INTEGER NOT NULL,
  chat TEXT NOT NULL,
  key TEXT NOT NULL,
  set_at INTEGER NOT NULL,
  expires_at INTEGER,
  value TEXT NOT NULL,
  PRIMARY KEY (scope, chat, key)
) STRICT;
CREATE INDEX working_expiry ON working (scope, expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE memory (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  origin TEXT NOT NULL,
  confidence REAL NOT NULL,
  importance REAL NOT NULL,
  category TEXT,
  project TEXT,
  tier TEXT,
  session INTEGER,
  session_only INTEGER NOT NULL,
  stored INTEGER NOT NULL,
  standing INTEGER NOT NULL,
  pinned INTEGER NOT NULL,
  sender TEXT,
  speaker TEXT,
  about TEXT NOT NULL,
  subject TEXT NOT NULL,
  ambiguous INTEGER NOT NULL,
  value TEXT,
  stance TEXT NOT NULL,
  event_date TEXT,
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  retired_at INTEGER,
  mentions TEXT NOT NULL,
  validity TEXT NOT NULL,
  keys TEXT NOT NULL,
  metadata TEXT NOT NULL,
  detail TEXT,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX memory_kind ON memory (scope, kind, id);
CREATE INDEX memory_session ON memory (scope, session) WHERE session IS NOT NULL;
CREATE INDEX memory_project ON memory (scope, lower(project)) WHERE project IS NOT NULL;
CREATE UNIQUE INDEX memory_fingerprint ON memory (scope, fingerprint);
CREATE INDEX memory_subject ON memory (scope, about, subject) WHERE value IS NOT NULL;
CREATE INDEX memory_status ON memory (scope, status, id);
-- Lets the web page count and chart memories without reading them.
CREATE INDEX memory_census ON memory (scope, first_seen, status, kind);
CREATE INDEX memory_standing ON memory (scope, about) WHERE standing = 1;
CREATE INDEX memory_pinned ON memory (scope) WHERE pinned = 1;
CREATE INDEX memory_retired ON memory (scope, retired_at) WHERE retired_at IS NOT NULL;

-- Memories as they were before the last consolidation.
CREATE TABLE undo (
  scope INTEGER NOT NULL,
  memory INTEGER NOT NULL,
  status TEXT NOT NULL,
  subject TEXT NOT NULL,
  value TEXT,
  stance TEXT NOT NULL,
  PRIMARY KEY (scope, memory)
) STRICT, WITHOUT ROWID;

CREATE TABLE node (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  key TEXT NOT NULL,
  class TEXT NOT NULL,
  kind TEXT NOT NULL,
  stored INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  name TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
CREATE INDEX node_class ON node (scope, class, id);
CREATE UNIQUE INDEX node_key ON node (scope, key);

-- `via` is the item that the link exists because of, or 0. The bytes are a source's evidence.
CREATE TABLE link (
  scope INTEGER NOT NULL,
  origin INTEGER NOT NULL,
  kind TEXT NOT NULL,
  target INTEGER NOT NULL,
  via INTEGER NOT NULL,
  first_byte INTEGER NOT NULL,
  end_byte INTEGER NOT NULL,
  metadata TEXT,
  PRIMARY KEY (scope, origin, kind, target, via)
) STRICT, WITHOUT ROWID;
CREATE INDEX link_target ON link (scope, target);
CREATE INDEX link_via ON link (scope, via) WHERE via > 0;

-- What search matches: a message or memory, or part of a long one.
CREATE TABLE passage (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  item INTEGER NOT NULL,
  first_byte INTEGER NOT NULL,
  end_byte INTEGER NOT NULL,
  terms BLOB NOT NULL
) STRICT;
CREATE INDEX passage_item ON passage (scope, item);

-- From scope and term to passages. Rust analyses and ranks, so FTS5 keeps no text, sizes or positions.
CREATE VIRTUAL TABLE posting USING fts5 (terms, content = '', detail = none, columnsize = 0, tokenize = ascii);
INSERT INTO posting (posting, rank) VALUES ('secure-delete', 1);

-- `space` is 0 until the passage is embedded. For `data`, see vectors/quantised.rs.
CREATE TABLE vector (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  passage INTEGER NOT NULL,
  space INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX vector_passage ON vector (scope, passage);
CREATE INDEX vector_space ON vector (scope, space, id);

-- The latest recall blocks of each scope, for /memory-why.
CREATE TABLE injection (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  chat TEXT NOT NULL,
  given_at INTEGER NOT NULL,
  silence TEXT
) STRICT;
CREATE INDEX injection_order ON injection (scope, id);

CREATE TABLE injected (
  scope INTEGER NOT NULL,
  injection INTEGER NOT NULL,
  place INTEGER NOT NULL,
  item INTEGER NOT NULL,
  score REAL NOT NULL,
  reasons TEXT NOT NULL,
  PRIMARY KEY (scope, injection, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX injected_item ON injected (item);

-- Tool calls by day and by how long they took. See latency.rs.
CREATE TABLE latency (
  day INTEGER NOT NULL,
  name TEXT NOT NULL,
  bucket INTEGER NOT NULL,
  calls INTEGER NOT NULL,
  failures INTEGER NOT NULL,
  PRIMARY KEY (day, name, bucket)
) STRICT, WITHOUT ROWID;

-- Digests of erased messages, so that a replay cannot bring them back.
CREATE TABLE tombstone (
  scope INTEGER NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (scope, digest)
) STRICT, WITHOUT ROWID;

CREATE TABLE job (
  scope INTEGER NOT NULL,
  kind TEXT NOT NULL,
  due_at INTEGER NOT NULL,
  -- Counts requests, so that one made during a run is not lost when the run ends.
  requests INTEGER NOT NULL DEFAULT 0,
  holder INTEGER,
  attempts INTEGER NOT NULL DEFAULT 0,
  error TEXT,
  PRIMARY KEY (scope, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX job_due ON job (due_at);

-- Pairs a row with its counterpart at the remote service; see outbox.rs. It holds ids and digests, and no content.
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  item INTEGER NOT NULL,
  route TEXT,
  remote_id TEXT,
  tag TEXT,
  stage TEXT NOT NULL DEFAULT 'live',
  pending INTEGER NOT NULL DEFAULT 1,
  doubted INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  seen INTEGER NOT NULL DEFAULT 0,
  refusal TEXT,
  agreed TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX outbox_item ON outbox (scope, item);
CREATE INDEX outbox_remote ON outbox (remote_id) WHERE remote_id IS NOT NULL;
CREATE INDEX outbox_tag ON outbox (tag) WHERE tag IS NOT NULL;
CREATE INDEX outbox_pending ON outbox (attempts, id) WHERE pending = 1;
CREATE INDEX outbox_doubted ON outbox (route) WHERE doubted = 1;
CREATE INDEX outbox_refused ON outbox (due_at) WHERE refusal IS NOT NULL;

-- One row of JSON, from the first time that sync is on.
CREATE TABLE sync (
  id INTEGER PRIMARY KEY,
  progress TEXT NOT NULL
) STRICT;

-- The last day's requests to the remote service, for its rate limits.
CREATE TABLE request (
  sent_at INTEGER NOT NULL
) STRICT;
CREATE INDEX request_time ON request (sent_at);

-- Counters and checkpoints. Scope 0 is the store as a whole.
CREATE TABLE state (
  scope INTEGER NOT NULL,
  key TEXT NOT NULL,
  value INTEGER NOT NULL,
  PRIMARY KEY (scope, key)
) STRICT, WITHOUT ROWID;
