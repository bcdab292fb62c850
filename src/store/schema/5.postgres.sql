ALTER TABLE injection ADD size BIGINT NOT NULL DEFAULT 0, ADD prompt TEXT COLLATE "C", ADD closing TEXT COLLATE "C";
ALTER TABLE injected ADD line TEXT COLLATE "C";
UPDATE injection SET size = (SELECT count(*) FROM injected e WHERE e.scope = injection.scope AND e.injection = injection.id);

ALTER TABLE latency ADD scope BIGINT NOT NULL DEFAULT 0,
  DROP CONSTRAINT latency_pkey, ADD PRIMARY KEY (day, scope, name, bucket);

UPDATE memory SET speaker = 'a guest'
  WHERE speaker = 'the owner' AND scope IN (SELECT id FROM scope WHERE key LIKE '%/shared' AND key NOT LIKE '%/%/%')
    AND EXISTS (SELECT 1 FROM memory o WHERE o.scope IN (SELECT id FROM scope WHERE key LIKE '%/person/%/%')
                  AND o.fingerprint = memory.fingerprint);

DROP INDEX memory_census;
CREATE INDEX memory_time ON memory (scope, status, last_seen, id, kind);
CREATE INDEX node_kind ON node (scope, kind, key);

CREATE TABLE tally (
  scope BIGINT NOT NULL,
  kind TEXT COLLATE "C" NOT NULL,
  day BIGINT NOT NULL,
  count BIGINT NOT NULL,
  PRIMARY KEY (scope, kind, day)
);
INSERT INTO tally SELECT scope, 'message', said_at / 86400000, count(*) FROM message GROUP BY 1, 3;
INSERT INTO tally SELECT scope, 'memory', first_seen / 86400000, count(*) FROM memory WHERE status = 'active' GROUP BY 1, 3;
INSERT INTO tally SELECT scope, kind, 0, count(*) FROM memory WHERE status = 'active' GROUP BY 1, 2;

CREATE FUNCTION add_to_tally(BIGINT, TEXT, BIGINT, INTEGER) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
  INSERT INTO tally VALUES ($1, $2, $3 / 86400000, $4)
  ON CONFLICT (scope, kind, day) DO UPDATE SET count = tally.count + excluded.count;
END $$;
CREATE FUNCTION tally_message() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF TG_OP <> 'INSERT' THEN PERFORM add_to_tally(old.scope, 'message', old.said_at, -1); END IF;
  IF TG_OP <> 'DELETE' THEN PERFORM add_to_tally(new.scope, 'message', new.said_at, 1); END IF;
  RETURN NULL;
END $$;
CREATE FUNCTION tally_memory() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF (old.status, old.kind, old.first_seen) = (new.status, new.kind, new.first_seen) THEN RETURN NULL; END IF;
  IF old.status = 'active' THEN
    PERFORM add_to_tally(old.scope, 'memory', old.first_seen, -1), add_to_tally(old.scope, old.kind, 0, -1);
  END IF;
  IF new.status = 'active' THEN
    PERFORM add_to_tally(new.scope, 'memory', new.first_seen, 1), add_to_tally(new.scope, new.kind, 0, 1);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER tally AFTER INSERT OR DELETE OR UPDATE OF said_at ON message
  FOR EACH ROW EXECUTE FUNCTION tally_message();
CREATE TRIGGER tally AFTER INSERT OR DELETE OR UPDATE OF status, kind, first_seen ON memory
  FOR EACH ROW EXECUTE FUNCTION tally_memory();
