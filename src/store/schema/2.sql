ALTER TABLE memory ADD COLUMN expires_at INTEGER;
ALTER TABLE memory ADD COLUMN refined INTEGER NOT NULL DEFAULT 0;
CREATE INDEX memory_expiry ON memory (expires_at) WHERE expires_at IS NOT NULL AND retired_at IS NULL;

-- Home, work and health belong to the profile.
UPDATE memory SET standing = 1 WHERE subject IN ('home', 'employer', 'home or employer', 'job title') AND value IS NOT NULL
  AND stance = 'sets' AND kind = 'profile' AND status <> 'revised';
UPDATE memory SET standing = 1 WHERE subject LIKE 'having %' AND value = 'yes' AND kind = 'constraint';
