ALTER TABLE memory ADD COLUMN plan TEXT;
CREATE INDEX memory_day ON memory (scope, event_date) WHERE event_date IS NOT NULL;
CREATE INDEX memory_undated ON memory (scope, id)
  WHERE kind = 'todo' AND event_date IS NULL AND status = 'active' AND refined + stored > 0;
CREATE INDEX memory_recurring ON memory (scope, id)
  WHERE coalesce(plan ->> 'repeats', plan ->> 'lastDay') IS NOT NULL;
CREATE INDEX link_alias ON link (scope, target) WHERE kind = 'alias';

-- With these, settling a subject reads only the values next to a change. See subjects.rs.
DROP INDEX memory_subject;
CREATE INDEX memory_subject ON memory (scope, about, subject, last_seen, first_seen) WHERE value IS NOT NULL;
CREATE INDEX memory_in_force ON memory (scope, about, subject, id) WHERE value IS NOT NULL AND status <> 'superseded';
CREATE INDEX memory_place ON memory (scope, about, substr(value, 1, 64))
  WHERE value IS NOT NULL AND subject IN ('home', 'employer', 'home or employer');
CREATE INDEX memory_place_time ON memory (scope, about, ambiguous, subject, first_seen)
  WHERE value IS NOT NULL AND subject IN ('home', 'employer', 'home or employer');
-- The entities that no word of a text leads to by their key.
CREATE INDEX node_unlisted ON node (scope, class, id)
  WHERE class = 'entity' AND (kind = 'person' OR detail LIKE '%"aliases"%' OR key GLOB '*[^a-z0-9 ]*');

-- See `Hint` in plan.rs. `message` is a row, and not packed.
CREATE TABLE hint (
  scope INTEGER NOT NULL,
  message INTEGER NOT NULL,
  first_byte INTEGER NOT NULL,
  end_byte INTEGER NOT NULL,
  thread INTEGER NOT NULL,
  said_at INTEGER NOT NULL,
  day TEXT,
  until TEXT,
  plan TEXT NOT NULL,
  terms TEXT NOT NULL,
  PRIMARY KEY (scope, message, first_byte, thread)
) STRICT, WITHOUT ROWID;
CREATE INDEX hint_thread ON hint (scope, thread);
CREATE INDEX hint_until ON hint (scope, until) WHERE until IS NOT NULL;

CREATE TABLE episode (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  scope INTEGER NOT NULL,
  session INTEGER NOT NULL,
  first_turn INTEGER NOT NULL,
  last_turn INTEGER NOT NULL,
  began_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  awaits_model INTEGER NOT NULL,
  title TEXT,
  summary TEXT
) STRICT;
CREATE INDEX episode_turn ON episode (scope, session, first_turn);
CREATE INDEX episode_time ON episode (scope, ended_at);
CREATE INDEX episode_awaiting ON episode (scope, ended_at) WHERE awaits_model = 1;

-- What is stored already gets its hints, episodes and mentions.
INSERT INTO job (scope, kind, due_at) SELECT id, 'extraction', 0 FROM scope WHERE id > 0 ON CONFLICT DO NOTHING;
