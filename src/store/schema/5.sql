-- What a turn was asked and sent. See `Injection`.
ALTER TABLE injection ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE injection ADD COLUMN prompt TEXT;
ALTER TABLE injection ADD COLUMN closing TEXT;
ALTER TABLE injected ADD COLUMN line TEXT;
UPDATE injection SET size = (SELECT count(*) FROM injected e WHERE e.scope = injection.scope AND e.injection = injection.id);

-- Scope 0 has the calls whose caller is not known.
ALTER TABLE latency RENAME TO unscoped;
CREATE TABLE latency (
  scope INTEGER NOT NULL,
  day INTEGER NOT NULL,
  name TEXT NOT NULL,
  bucket INTEGER NOT NULL,
  calls INTEGER NOT NULL,
  failures INTEGER NOT NULL,
  PRIMARY KEY (day, scope, name, bucket)
) STRICT, WITHOUT ROWID;
INSERT INTO latency SELECT 0, day, name, bucket, calls, failures FROM unscoped;
DROP TABLE unscoped;

-- The shared copies of guests' memories were said to be the owner's.
UPDATE memory SET speaker = 'a guest'
  WHERE speaker = 'the owner' AND scope IN (SELECT id FROM scope WHERE key LIKE '%/shared' AND key NOT LIKE '%/%/%')
    AND EXISTS (SELECT 1 FROM memory o WHERE o.scope IN (SELECT id FROM scope WHERE key LIKE '%/person/%/%')
                  AND o.fingerprint = memory.fingerprint);

-- With these, no view of the web page reads all rows.
DROP INDEX memory_census;
CREATE INDEX memory_time ON memory (scope, status, last_seen, id, kind);
CREATE INDEX node_kind ON node (scope, kind, key);

-- How many messages, and current memories, were first said on each day of UTC. A kind of memory has its total under
-- day 0. Triggers keep it, so that no write can miss it.
CREATE TABLE tally (
  scope INTEGER NOT NULL,
  kind TEXT NOT NULL,
  day INTEGER NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (scope, kind, day)
) STRICT, WITHOUT ROWID;
INSERT INTO tally SELECT scope, 'message', said_at / 86400000, count(*) FROM message GROUP BY 1, 3;
INSERT INTO tally SELECT scope, 'memory', first_seen / 86400000, count(*) FROM memory WHERE status = 'active' GROUP BY 1, 3;
INSERT INTO tally SELECT scope, kind, 0, count(*) FROM memory WHERE status = 'active' GROUP BY 1, 2;

CREATE TRIGGER message_added AFTER INSERT ON message BEGIN
  INSERT INTO tally VALUES (new.scope, 'message', new.said_at / 86400000, 1)
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
CREATE TRIGGER message_erased AFTER DELETE ON message BEGIN
  INSERT INTO tally VALUES (old.scope, 'message', old.said_at / 86400000, -1)
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
CREATE TRIGGER message_changed AFTER UPDATE OF said_at ON message BEGIN
  INSERT INTO tally VALUES (old.scope, 'message', old.said_at / 86400000, -1),
                           (new.scope, 'message', new.said_at / 86400000, 1)
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
CREATE TRIGGER memory_added AFTER INSERT ON memory WHEN new.status = 'active' BEGIN
  INSERT INTO tally VALUES (new.scope, 'memory', new.first_seen / 86400000, 1), (new.scope, new.kind, 0, 1)
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
CREATE TRIGGER memory_erased AFTER DELETE ON memory WHEN old.status = 'active' BEGIN
  INSERT INTO tally VALUES (old.scope, 'memory', old.first_seen / 86400000, -1), (old.scope, old.kind, 0, -1)
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
CREATE TRIGGER memory_changed AFTER UPDATE OF status, kind, first_seen ON memory
  WHEN (old.status, old.kind, old.first_seen) <> (new.status, new.kind, new.first_seen) BEGIN
  INSERT INTO tally VALUES (old.scope, 'memory', old.first_seen / 86400000, -(old.status = 'active')),
                           (old.scope, old.kind, 0, -(old.status = 'active')),
                           (new.scope, 'memory', new.first_seen / 86400000, new.status = 'active'),
                           (new.scope, new.kind, 0, new.status = 'active')
  ON CONFLICT DO UPDATE SET count = count + excluded.count; END;
