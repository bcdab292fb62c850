DROP INDEX memory_subject;
CREATE INDEX memory_subject ON memory (scope, about, subject, last_seen, first_seen) WHERE value IS NOT NULL;
CREATE INDEX memory_in_force ON memory (scope, about, subject, id) WHERE value IS NOT NULL AND status <> 'superseded';
CREATE INDEX memory_place ON memory (scope, about, substr(value, 1, 64))
  WHERE value IS NOT NULL AND subject IN ('home', 'employer', 'home or employer');
CREATE INDEX memory_place_time ON memory (scope, about, ambiguous, subject, first_seen)
  WHERE value IS NOT NULL AND subject IN ('home', 'employer', 'home or employer');
CREATE INDEX node_unlisted ON node (scope, class, id)
  WHERE class = 'entity' AND (kind = 'person' OR detail LIKE '%"aliases"%' OR key ~ '[^a-z0-9 ]');
