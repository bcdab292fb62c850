-- What PostgreSQL has besides 1.sql, which postgres/dialect.rs respells for it.

CREATE UNIQUE INDEX session_one_open ON session (scope, key) WHERE ended_at IS NULL;

-- Each token holds a scope, a shelf and a term; see index.rs. A search reads the pending list whole, so it is kept short.
CREATE TABLE posting (
  scope BIGINT NOT NULL,
  passage BIGINT NOT NULL,
  tokens BIGINT[] NOT NULL,
  PRIMARY KEY (scope, passage)
);
CREATE INDEX posting_tokens ON posting USING gin (tokens) WITH (gin_pending_list_limit = 64);

CREATE TABLE format (version BIGINT NOT NULL);
INSERT INTO format VALUES (0);
