//! From a query to the passages nearest to it. Every cosine that leaves here is on the English model's scale.

use super::{
    Vectors,
    habits::dot,
    known::{Known, Scale},
    matrix::Matrix,
    model::Loaded,
};
use crate::{
    Result,
    model::{
        id,
        ports::{EmbedRequest, Millis},
        quantised,
        scope::ScopeId,
    },
    store::{
        Db,
        entries::Entry,
        postgres::nearest::literal,
        vectors::{Scan, Space, VectorRow},
    },
};
use futures_util::future::{join, try_join_all};
use std::collections::{HashMap, HashSet};

/// How many vectors are read between two chances for other requests.
const PAGE: usize = 4096;
/// Past this, the scopes searched longest ago are dropped from memory.
const MOST_BYTES: usize = 1 << 30;
const QUERY_TOKENS: usize = 128;

/// A query's vector by one model.
#[derive(Clone)]
struct Part {
    space: Space,
    scale: Scale,
    vector: quantised::Probe,
    /// If the model is a built-in one: which, and the vector as it gave it.
    as_given: Option<(&'static Known, Vec<f32>)>,
}

/// A query's vectors: one, or two during a move between models.
#[derive(Clone)]
pub struct Probe {
    parts: Vec<Part>,
    /// Whether its models are built-in ones, whose scales were tuned.
    pub is_calibrated: bool,
}

impl Probe {
    /// A built-in model, and its vector of the query.
    pub fn by_built_in(&self) -> Option<(&'static Known, &[f32])> {
        self.parts.iter().find_map(|part| part.as_given.as_ref()).map(|(model, vector)| (*model, &vector[..]))
    }
}

/// The passages nearest to a query.
pub struct Nearest {
    pub entries: Vec<Entry>,
    /// The mean cosine over everything searched.
    pub mean: f32,
    pub count: usize,
}

/// Takes a direction out of `vector`, and gives the share of its length that is left.
fn take_out(vector: &mut [f32], direction: &[f32]) -> f32 {
    let (before, along) = (dot(vector, vector), dot(vector, direction) / dot(direction, direction));
    vector.iter_mut().zip(direction).for_each(|(part, other)| *part -= along * other);
    (dot(vector, vector) / before).sqrt()
}

impl Vectors {
    /// The cosine of each of `passages` that has a vector.
    pub async fn cosines(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        probe: &Probe,
        passages: &[i64],
    ) -> Result<HashMap<i64, f32>> {
        let mut cosines = HashMap::new();
        // A passage that has just been moved may have both, and the first counts.
        for Part { space, scale, vector, .. } in probe.parts.iter().rev() {
            if db.is_server() {
                let found = db.cosines(scopes, *space, &literal(vector.parts()), passages).await?;
                cosines.extend(found.into_iter().map(|(cosine, passage)| (passage, scale.apply(cosine as f32))));
            }
            let matrices = self.matrices.borrow();
            for matrix in scopes.iter().filter_map(|&scope| matrices.peek(&(scope, *space))) {
                cosines.extend(passages.iter().filter_map(|&id| Some((id, scale.apply(matrix.cosine(vector, id)?)))));
            }
        }
        Ok(cosines)
    }

    /// Reads a page of the vectors that are new since the last look, whichever process wrote them.
    /// Says whether there may be more.
    async fn read_page(&self, db: Db<'_>, scope: ScopeId, space: Space) -> Result<bool> {
        let cursor = self.matrices.borrow().peek(&(scope, space)).map_or(0, |matrix| matrix.cursor);
        let rows = db.vectors_after(scope, space, cursor, PAGE).await?;
        let mut matrices = self.matrices.borrow_mut();
        let matrix = matrices.get_or_insert_mut((scope, space), Matrix::default);
        for VectorRow { id, passage, data } in &rows {
            matrix.push(*passage, data, (space as usize & 0xffff).div_ceil(16));
            matrix.cursor = *id;
        }
        while matrices.len() > 2 && matrices.iter().map(|(_, matrix)| matrix.bytes()).sum::<usize>() > MOST_BYTES {
            matrices.pop_lru();
        }
        Ok(rows.len() == PAGE)
    }

    /// The `count` nearest of each scope by each model.
    async fn scan(&self, db: Db<'_>, scopes: &[ScopeId], probe: &Probe, count: usize) -> Result<Scan> {
        let mut all = Scan::default();
        for Part { space, scale, vector, .. } in &probe.parts {
            let mut scan = Scan::default();
            for &scope in scopes {
                if db.is_server() {
                    db.scan(scope, *space, &literal(vector.parts()), count, &mut scan).await?;
                }
                self.matrices.borrow().peek(&(scope, *space)).inspect(|matrix| matrix.scan(vector, count, &mut scan));
            }
            let mean = scale.apply((scan.sum / scan.count.max(1) as f64) as f32);
            scan.nearest.retain(|(_, id)| all.nearest.iter().all(|(_, known)| known != id));
            all.nearest.extend(scan.nearest.into_iter().map(|(cosine, id)| (scale.apply(cosine), id)));
            (all.sum, all.count) = (all.sum + f64::from(mean) * scan.count as f64, all.count + scan.count);
        }
        Ok(all)
    }

    /// The store has the last word on what still exists: a near passage that is gone is dropped, and the scan repeated.
    pub async fn nearest(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        probe: &Probe,
        count: usize,
        among: Option<&HashSet<i64>>,
    ) -> Result<Nearest> {
        let mut wanted = count;
        loop {
            let mut scan = self.scan(db, scopes, probe, wanted).await?;
            if let Some(among) = among {
                let cosines = self.cosines(db, scopes, probe, &Vec::from_iter(among.iter().copied())).await?;
                scan.nearest = cosines.into_iter().map(|(id, cosine)| (cosine, id)).collect();
                scan.nearest.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
                scan.nearest.truncate(wanted);
            }
            let ids: Vec<i64> = scan.nearest.iter().map(|(_, id)| *id).collect();
            let entries = db.entries(scopes, &ids).await?;
            if entries.len() < ids.len() {
                let live: HashSet<i64> = entries.iter().map(|entry| entry.passage.id).collect();
                for (_, matrix) in self.matrices.borrow_mut().iter_mut() {
                    ids.iter().filter(|id| !live.contains(id)).for_each(|&id| matrix.remove(id));
                }
            }
            if entries.len() == ids.len() || entries.len() >= 2 * count {
                return Ok(Nearest { entries, mean: (scan.sum / scan.count.max(1) as f64) as f32, count: scan.count });
            }
            wanted *= 2;
        }
    }

    /// Brings the vectors of `scopes` into memory, as far as the time allows.
    async fn read_vectors(&self, scopes: &[ScopeId], models: &[Loaded], deadline: Millis) -> Result<()> {
        for &scope in scopes.iter().filter(|_| !self.store.is_server()) {
            for space in models.iter().map(Loaded::space) {
                let page = async |db: Db<'_>| self.read_page(db, scope, space).await;
                while self.store.read(&page).await? && self.clock.now() < deadline {
                    self.clock.sleep(0).await;
                }
            }
        }
        Ok(())
    }

    async fn embed_query(&self, text: &str, models: &[Loaded], deadline: Millis) -> Result<Probe> {
        let key = id::digest(&format!("{:?}", Vec::from_iter(models.iter().map(Loaded::space))), text);
        if let Some(probe) = self.probes.borrow_mut().get(&key) {
            return Ok(probe.clone());
        }
        let request = EmbedRequest {
            texts: vec![format!("{}{}", self.settings.config.embeddings.query_prefix, self.screen.text(text))],
            input_type: "query",
            max_tokens: QUERY_TOKENS,
            timeout_ms: (deadline - self.clock.now()).max(1),
        };
        let part = async |model: &Loaded| -> Result<Part> {
            let (space, mut vectors) = self.embed(model, &request).await?;
            let as_given = model.known.map(|known| (known, vectors[0].clone()));
            let (left, scale) = (take_out(&mut vectors[0], &model.habits.small_talk), model.habits.scale);
            let scale = Scale { factor: left * scale.factor, ..scale };
            Ok(Part { space, scale, vector: quantised::Probe::new(&vectors[0]), as_given })
        };
        let parts = try_join_all(models.iter().map(part)).await?;
        let probe = Probe { parts, is_calibrated: models.iter().all(|model| model.known.is_some()) };
        self.probes.borrow_mut().put(key, probe.clone());
        Ok(probe)
    }

    /// The vector of a query, if it can be had by `deadline`, with `scopes` ready to be scanned.
    pub async fn probe(&self, text: &str, scopes: &[ScopeId], deadline: Millis) -> Result<Option<Probe>> {
        let models = Vec::from_iter(self.asked().into_iter().filter(|model| model.habits.can_read(text)));
        if models.is_empty() {
            return Ok(None);
        }
        let (probe, read) =
            join(self.embed_query(text, &models, deadline), self.read_vectors(scopes, &models, deadline)).await;
        self.degraded.replace(probe.as_ref().err().map(|error| self.screen.text(&error.message).into_owned()));
        read.map(|()| probe.ok())
    }
}
