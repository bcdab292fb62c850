//! Search by meaning. All of it is optional: without a model, or with a late one, recall goes on by keyword.

mod job;
pub mod matrix;
pub mod model;

pub use crate::model::quantised::Probe;
use crate::{
    Result,
    config::{Provider, settings::Settings},
    memory::shared::Shared,
    model::{
        id,
        ports::{Clock, EmbedRequest, Embedder, Log, Millis},
        scope::ScopeId,
    },
    store::{
        Db, Store,
        entries::Entry,
        postgres::nearest::literal,
        vectors::{Scan, Space, VectorRow},
    },
};
use event_listener::Event;
use lru::LruCache;
use matrix::Matrix;
use model::Model;
use screen::Screen;
use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    num::NonZero,
    rc::Rc,
};

/// How many vectors are read between two chances for other requests.
const PAGE: usize = 4096;
/// Past this, the scopes searched longest ago are dropped from memory.
const MOST_BYTES: usize = 1 << 30;
const QUERY_TOKENS: usize = 128;

pub struct Vectors {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    wake: Rc<Event>,
    embedder: Box<dyn Embedder>,
    model: RefCell<Model>,
    degraded: RefCell<Option<String>>,
    matrices: RefCell<LruCache<ScopeId, Matrix>>,
    /// The latest queries, by digest: a tool often asks what recall just did.
    probes: RefCell<LruCache<String, Probe>>,
}

/// The passages nearest to a query.
pub struct Nearest {
    pub entries: Vec<Entry>,
    /// The mean cosine over everything searched.
    pub mean: f32,
    pub count: usize,
}

impl Vectors {
    pub fn new(shared: &Shared, embedder: Box<dyn Embedder>) -> Self {
        let settings = &shared.settings;
        let off = settings.config.embeddings.provider == Provider::Off || settings.command_line.is_some();
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            wake: shared.wake.clone(),
            embedder,
            model: RefCell::new(if off { Model::Off } else { Model::Loading }),
            degraded: RefCell::default(),
            matrices: RefCell::new(LruCache::unbounded()),
            probes: RefCell::new(LruCache::new(NonZero::new(8).expect("not zero"))),
        }
    }

    pub fn model(&self) -> Model {
        self.model.borrow().clone()
    }

    /// Why the last query went without its vector, if it did.
    pub fn degraded(&self) -> Option<String> {
        self.degraded.borrow().clone()
    }

    fn clear(&self) {
        self.matrices.borrow_mut().clear();
        self.probes.borrow_mut().clear();
    }

    fn space(&self) -> Space {
        self.model.borrow().space().unwrap_or_default()
    }

    /// The cosine of each of `passages` that has a vector.
    pub async fn cosines(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        probe: &Probe,
        passages: &[i64],
    ) -> Result<HashMap<i64, f32>> {
        if db.is_server() {
            let found = db.cosines(scopes, self.space(), &literal(probe.parts()), passages).await?;
            return Ok(found.into_iter().map(|(cosine, passage)| (passage, cosine as f32)).collect());
        }
        let matrices = self.matrices.borrow();
        let cosine = |id: i64| scopes.iter().find_map(|scope| matrices.peek(scope)?.cosine(probe, id));
        Ok(passages.iter().filter_map(|&id| Some((id, cosine(id)?))).collect())
    }

    /// Reads a page of the vectors that are new since the last look, whichever process wrote them.
    /// Says whether there may be more.
    async fn read_page(&self, db: Db<'_>, scope: ScopeId, space: Space) -> Result<bool> {
        let cursor = self.matrices.borrow().peek(&scope).map_or(0, |matrix| matrix.cursor);
        let rows = db.vectors_after(scope, space, cursor, PAGE).await?;
        let mut matrices = self.matrices.borrow_mut();
        let matrix = matrices.get_or_insert_mut(scope, Matrix::default);
        for VectorRow { id, passage, data } in &rows {
            matrix.push(*passage, data, (space as usize & 0xffff).div_ceil(16));
            matrix.cursor = *id;
        }
        while matrices.len() > 2 && matrices.iter().map(|(_, matrix)| matrix.bytes()).sum::<usize>() > MOST_BYTES {
            matrices.pop_lru();
        }
        Ok(rows.len() == PAGE)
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
            let mut scan = Scan::default();
            for scope in scopes {
                if db.is_server() {
                    db.scan(*scope, self.space(), &literal(probe.parts()), wanted, &mut scan).await?;
                }
                self.matrices.borrow().peek(scope).inspect(|matrix| matrix.scan(probe, wanted, &mut scan));
            }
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
}

impl Vectors {
    /// Brings the vectors of `scopes` into memory, as far as the time allows.
    async fn read_vectors(&self, scopes: &[ScopeId], deadline: Millis) -> Result<()> {
        for &scope in scopes.iter().filter(|_| !self.store.is_server()) {
            let page = async |db: Db<'_>| self.read_page(db, scope, self.space()).await;
            while self.store.read(&page).await? && self.clock.now() < deadline {
                self.clock.sleep(0).await;
            }
        }
        Ok(())
    }

    async fn embed_query(&self, text: &str, deadline: Millis) -> Result<Probe> {
        let key = id::digest("", text);
        if let Some(probe) = self.probes.borrow_mut().get(&key) {
            return Ok(probe.clone());
        }
        let request = EmbedRequest {
            texts: vec![format!("{}{}", self.settings.config.embeddings.query_prefix, self.screen.text(text))],
            input_type: "query",
            max_tokens: QUERY_TOKENS,
            timeout_ms: (deadline - self.clock.now()).max(1),
        };
        let probe = Probe::new(&self.embed(&request).await?.1[0]);
        self.probes.borrow_mut().put(key, probe.clone());
        Ok(probe)
    }

    /// The vector of a query, if it can be had by `deadline`, with `scopes` ready to be scanned.
    pub async fn probe(&self, text: &str, scopes: &[ScopeId], deadline: Millis) -> Result<Option<Probe>> {
        if self.model.borrow().space().is_none() || !model::can_read(&self.settings, text) {
            return Ok(None);
        }
        let (probe, read) =
            futures_util::future::join(self.embed_query(text, deadline), self.read_vectors(scopes, deadline)).await;
        self.degraded.replace(probe.as_ref().err().map(|error| self.screen.text(&error.message).into_owned()));
        read.map(|()| probe.ok())
    }
}
