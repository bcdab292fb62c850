//! Search by meaning with pgvector. The server holds the vectors, so no gateway has to.

use crate::{
    Result,
    model::{quantised, scope::ScopeId},
    store::{
        Db, Lock,
        db::{IN_LIST, list, params},
        vectors::{Scan, Space},
    },
};

/// A scope with more passages than this is searched through the HNSW index, and a smaller one exactly.
const EXACT: i64 = 10_000;
/// The most dimensions that pgvector can index.
const WIDEST: usize = 4_000;
/// How many vectors of a scope the usual cosine is taken from.
const SAMPLE: usize = 1_000;

const DISTANCE: &str = "parts <=> ?::halfvec";

/// With the padding of [`quantised`].
fn dimensions(space: Space) -> usize {
    (space as usize & 0xffff).next_multiple_of(16)
}

/// Whole numbers, which a half float holds exactly. Their scale does not change a cosine.
pub fn literal(parts: impl Iterator<Item = i16>) -> String {
    format!("[{}]", parts.map(|part| part.to_string()).collect::<Vec<_>>().join(","))
}

impl Db<'_> {
    /// `data` is as [`quantised::encode`] makes it.
    pub(in crate::store) async fn put_embedding(
        self,
        scope: ScopeId,
        passage: i64,
        space: Space,
        data: &[u8],
    ) -> Result<()> {
        let Some(quantised::Stored { of_memory, lanes, .. }) = quantised::decode(data) else { return Ok(()) };
        let parts = literal(lanes.as_flattened().iter().map(|&byte| i16::from(byte as i8)));
        let sql = "INSERT INTO embedding (scope, passage, space, of_memory, parts) VALUES (?, ?, ?, ?, ?::halfvec)";
        self.run(sql, params![scope, passage, space, of_memory, parts]).await
    }

    /// Each space has an index of its own, since an index has one width.
    pub async fn index_space(self, space: Space) -> Result<()> {
        let (name, width) = (format!("embedding_{space:x}"), dimensions(space));
        if !self.is_server() || !(1..=WIDEST).contains(&width) || self.relations().await?.contains(&name) {
            return Ok(());
        }
        self.lock(Lock::Schema).await?;
        let on = format!("embedding USING hnsw ((parts::halfvec({width})) halfvec_cosine_ops)");
        self.script(&format!("CREATE INDEX IF NOT EXISTS {name} ON {on} WHERE space = {space} AND of_memory = 0")).await
    }

    /// The cosine and the id of each of `passages` that has a vector.
    pub async fn cosines(
        self,
        scopes: &[ScopeId],
        space: Space,
        probe: &str,
        passages: &[i64],
    ) -> Result<Vec<(f64, i64)>> {
        let sql = format!(
            "SELECT 1 - ({DISTANCE}), passage FROM embedding WHERE scope {IN_LIST} AND passage {IN_LIST} AND space + 0 = ?"
        );
        self.all(&sql, params![probe, list(scopes), list(passages), space]).await
    }

    async fn nearest_exactly(
        self,
        scope: ScopeId,
        space: Space,
        of_memory: bool,
        probe: &str,
        count: usize,
    ) -> Result<Vec<(f64, i64)>> {
        let sql = format!(
            "SELECT 1 - ({DISTANCE}), passage FROM embedding WHERE scope = ? AND space = ? AND of_memory = ?
             ORDER BY 1 DESC, 2 DESC LIMIT ?"
        );
        self.all(&sql, params![probe, scope, space, of_memory, count]).await
    }

    async fn nearest_by_index(
        self,
        scope: ScopeId,
        space: Space,
        probe: &str,
        count: usize,
    ) -> Result<Vec<(f64, i64)>> {
        let effort = (2 * count).clamp(100, 1_000);
        self.run(&format!("SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {effort}"), &[])
            .await?;
        let distance = format!("parts::halfvec({0}) <=> ?::halfvec({0})", dimensions(space));
        // The sum keeps the planner off the scope's own index, which would make this an exact scan.
        let sql = format!(
            "SELECT 1 - distance, passage FROM
               (SELECT {distance} AS distance, passage FROM embedding
                WHERE space = {space} AND of_memory = 0 AND scope + 0 = ? ORDER BY 1 LIMIT ?) nearest"
        );
        self.all(&sql, params![probe, scope, count]).await
    }

    /// As `Matrix::scan`.
    pub async fn scan(self, scope: ScopeId, space: Space, probe: &str, count: usize, scan: &mut Scan) -> Result<()> {
        let large = self.totals(&[scope]).await?.passages > EXACT && dimensions(space) <= WIDEST;
        let mut nearest = if large { self.nearest_by_index(scope, space, probe, count).await? } else { Vec::new() };
        // The index gives up when other scopes crowd the neighbourhood.
        if nearest.len() < count {
            nearest = self.nearest_exactly(scope, space, false, probe, count).await?;
        }
        nearest.extend(self.nearest_exactly(scope, space, true, probe, count).await?);
        scan.nearest.extend(nearest.into_iter().map(|(cosine, passage)| (cosine as f32, passage)));
        let sql = format!(
            "SELECT coalesce(sum(1 - ({DISTANCE})), 0), count(*) FROM
               (SELECT parts FROM embedding WHERE scope = ? AND space = ? LIMIT {SAMPLE}) sample"
        );
        let (sum, counted): (f64, usize) = self.one(&sql, params![probe, scope, space]).await?;
        (scan.sum, scan.count) = (scan.sum + sum, scan.count + counted);
        Ok(())
    }
}
