//! Bringing a server's schema up to date, by one gateway at a time.

use crate::{
    Code, Error, Result,
    store::{
        Db, Lock,
        db::params,
        steps::{STEPS, not_newer},
    },
};

/// The first release of pgvector that goes on scanning until a filter has let enough rows through.
const PGVECTOR: [u32; 2] = [0, 8];

const EMBEDDINGS: &str = "CREATE TABLE embedding (
      scope BIGINT NOT NULL, passage BIGINT NOT NULL, space BIGINT NOT NULL, of_memory BIGINT NOT NULL,
      parts halfvec NOT NULL, PRIMARY KEY (scope, passage),
      FOREIGN KEY (scope, passage) REFERENCES vector (scope, passage) ON DELETE CASCADE);
    ALTER TABLE embedding ALTER parts SET STORAGE MAIN;
    CREATE INDEX embedding_shelf ON embedding (scope, space, of_memory, passage)";

impl Db<'_> {
    fn schema(&self) -> &str {
        self.0.server.as_ref().map_or("", |server| &server.schema)
    }

    /// The tables and indexes of our schema.
    pub(super) async fn relations(self) -> Result<Vec<String>> {
        let sql =
            "SELECT c.relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = ?";
        self.all(sql, params![self.schema()]).await
    }

    /// Runs statements as they are, for as long as they take.
    pub(super) async fn script(self, statements: &str) -> Result<()> {
        self.0.sql.script(&format!("SET LOCAL statement_timeout = 0; {statements}")).await.map(drop)
    }

    pub(in crate::store) async fn analyse(self) -> Result<()> {
        self.script("ANALYZE message, memory, session, passage, posting, link, vector").await
    }

    async fn server_version(self, relations: &[String]) -> Result<usize> {
        if !relations.iter().any(|name| name == "format") {
            let taken = relations.iter().any(|name| ["scope", "session", "message", "memory"].contains(&name.as_str()));
            let message = format!("the schema {} has another program's tables; set storage.schema", self.schema());
            return if taken { Err(Error::new(Code::InvalidConfig, message)) } else { Ok(0) };
        }
        not_newer(self.one("SELECT version FROM format", &[]).await?, STEPS.len())
    }

    /// Installs pgvector if the server has it and we may, and says whether it can be used.
    async fn enable_pgvector(self) -> Result<bool> {
        let sql =
            "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'";
        let version: String = self.first(sql, &[]).await?.unwrap_or_default();
        if version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>()[..] < PGVECTOR[..] {
            return Ok(false);
        }
        // The extension is the whole database's, so every schema's gateways share this lock.
        let create = format!(
            "SELECT pg_advisory_xact_lock(1801807216); SAVEPOINT pgvector;
             CREATE EXTENSION IF NOT EXISTS vector SCHEMA public; {EMBEDDINGS}"
        );
        match self.script(&create).await {
            Ok(()) => Ok(true),
            Err(_) => self.0.sql.query("ROLLBACK TO SAVEPOINT pgvector", &[]).await.map(|_| false),
        }
    }

    /// Within a write. Says whether vectors can be stored.
    pub(in crate::store) async fn prepare_server(self) -> Result<bool> {
        let embeds = |relations: &[String]| relations.iter().any(|name| name == "embedding");
        let relations = self.relations().await?;
        if self.server_version(&relations).await? == STEPS.len() && embeds(&relations) {
            return Ok(true);
        }
        self.lock(Lock::Schema).await?;
        let relations = self.relations().await?;
        let version = self.server_version(&relations).await?;
        // Even `IF NOT EXISTS` takes a privilege that the owner of a schema may lack.
        let sql = "SELECT 1 FROM pg_namespace WHERE nspname = ?";
        if self.first::<i64>(sql, params![self.schema()]).await?.is_none() {
            self.script(&format!("CREATE SCHEMA \"{}\"", self.schema())).await?;
        }
        for (done, step) in STEPS.iter().enumerate().skip(version) {
            self.script(&format!("{}\nUPDATE format SET version = {}", step.postgres, done + 1)).await?;
        }
        Ok(embeds(&relations) || self.enable_pgvector().await?)
    }
}
