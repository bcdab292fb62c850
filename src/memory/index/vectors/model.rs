//! Getting the embedding model ready, and asking it for vectors.

use super::{
    Vectors,
    habits::Habits,
    known::{ENGLISH, Known},
    spec,
};
use crate::{
    Error, Result,
    config::Provider,
    model::{
        id,
        ports::{EmbedRequest, Level},
        records::job::backoff,
        scope::ScopeId,
    },
    store::{Lock, vectors::Space},
};
use std::rc::Rc;

#[derive(Clone)]
pub enum Model {
    Off,
    Loading,
    Failed(String),
    Ready(Loaded),
}

#[derive(Clone)]
pub struct Loaded {
    /// What the port knows it by.
    pub repository: Rc<str>,
    pub known: Option<&'static Known>,
    pub habits: Rc<Habits>,
    family: i64,
    /// 0 until the model has given its first vector.
    width: usize,
}

impl Loaded {
    pub fn space(&self) -> Space {
        space(self.family, self.width)
    }
}

impl Model {
    pub fn loaded(&self) -> Option<&Loaded> {
        if let Self::Ready(loaded) = self { Some(loaded) } else { None }
    }

    pub fn space(&self) -> Option<Space> {
        self.loaded().map(Loaded::space)
    }
}

pub(super) fn space(family: i64, width: usize) -> Space {
    family << 16 | width as i64
}

/// The store has this key for each model that it has been used with.
pub(super) fn width_key(family: i64) -> String {
    format!("width:{family}")
}

impl Vectors {
    /// `name` is what the port gives on loading.
    pub(super) fn family(&self, name: &str) -> Result<i64> {
        let config = &self.settings.config.embeddings;
        let digest = id::fingerprint(&[name, &format!("{:?}", config.pooling), &config.document_prefix]);
        Ok(i64::from_str_radix(&digest[..8], 16).map_err(Error::internal)? + 1)
    }

    pub(super) async fn load(&self, repository: &str) -> Result<Loaded> {
        let config = &self.settings.config.embeddings;
        let spec = match config.provider {
            Provider::Host => spec::of_host(&self.settings)?,
            _ => spec::of_local(&self.settings, repository)?,
        };
        let name = self.embedder.load(&spec).await?;
        let (known, family) = (Known::with_hash(&name), self.family(&name)?);
        let width = self.store.read(async |db| db.state(ScopeId::NONE, &width_key(family)).await).await?;
        // The host's provider is not asked for more than is needed: it may cost money.
        let is_local = config.provider == Provider::Local;
        let habits = Rc::new(if is_local { self.habits(repository, known).await? } else { Habits::default() });
        Ok(Loaded { repository: repository.into(), known, habits, family, width: width.unwrap_or_default() as usize })
    }

    async fn load_model(&self) -> Result<()> {
        self.store.reconnect().await?;
        if self.store.takes_vectors() == Some(false) {
            return Err(Error::internal("the database lacks pgvector"));
        }
        if self.chooses() {
            return self.load_chosen().await;
        }
        let repository = self.settings.config.embeddings.model.as_deref().unwrap_or(ENGLISH.repository);
        self.adopt(self.load(repository).await?).await
    }

    /// Starts to use a space, and has whatever lacks a vector in it embedded.
    pub(super) async fn adopt(&self, model: Loaded) -> Result<()> {
        if self.store.is_server() {
            self.store.write(Lock::LookedUp, async |db| db.index_space(model.space()).await).await?;
        }
        self.queue_embedding(model.space()).await?;
        self.model.replace(Model::Ready(model));
        self.drop_unused();
        Ok(())
    }

    pub(super) async fn with_width(&self, model: &Loaded, width: usize) -> Result<Loaded> {
        let key = width_key(model.family);
        self.store.write(Lock::None, async |db| db.set_state(ScopeId::NONE, &key, width as i64).await).await?;
        Ok(Loaded { width, ..model.clone() })
    }

    /// Logs why a model did not load, and gives that in words fit to show.
    pub(super) fn cause_of(&self, error: &Error) -> String {
        self.log.write(Level::Info, &format!("the embedding model did not load: {error}"));
        self.screen.text(&error.message).into_owned()
    }

    async fn try_model(&self) {
        if let Err(error) = self.load_model().await {
            self.model.replace(Model::Failed(self.cause_of(&error)));
        }
        self.wake.notify(usize::MAX);
    }

    /// For the command line: loads the model if one has been used on this store, and says whether one has.
    pub async fn borrow_model(&self) -> Result<bool> {
        let used = !self.store.read(async |db| db.state_keys(ScopeId::NONE, "width:").await).await?.is_empty();
        if used && self.settings.config.embeddings.provider != Provider::Off {
            self.try_model().await;
        }
        Ok(used)
    }

    pub async fn retry_model(&self) {
        if matches!(*self.model.borrow(), Model::Failed(_)) {
            self.try_model().await;
        }
    }

    /// Tries until the model is there. Keyword search does not wait for it.
    pub async fn keep_model(&self) {
        if matches!(*self.model.borrow(), Model::Loading) {
            self.try_model().await;
        }
        for attempt in (1..).take_while(|_| matches!(*self.model.borrow(), Model::Failed(_))) {
            self.clock.sleep(backoff(attempt)).await;
            self.retry_model().await;
        }
        self.keep_choosing().await;
    }

    /// A vector for each text, and their space.
    pub(super) async fn embed(&self, model: &Loaded, request: &EmbedRequest) -> Result<(Space, Vec<Vec<f32>>)> {
        let vectors = self
            .clock
            .within(request.timeout_ms, "the embedder", self.embedder.embed(&model.repository, request))
            .await?;
        let width = vectors.first().map_or(0, Vec::len);
        let sound = |vector: &Vec<f32>| {
            vector.len() == width
                && vector.iter().all(|part| part.is_finite())
                && vector.iter().any(|part| *part != 0.0)
        };
        if vectors.len() != request.texts.len() || !(1..=16_384).contains(&width) || !vectors.iter().all(sound) {
            return Err(Error::internal("the embedder's reply is not one vector for each text"));
        }
        if model.width == width {
            return Ok((model.space(), vectors));
        }
        // A provider may change the model behind a name, and the width is all that shows it.
        let model = self.with_width(model, width).await?;
        let is_outdated = |own: &Loaded| own.family == model.family && own.width != width;
        if self.model().loaded().is_some_and(is_outdated) {
            self.adopt(model.clone()).await?;
        }
        Ok((model.space(), vectors))
    }

    /// While the model is being fetched: bytes done, and bytes in all.
    pub fn download_progress(&self) -> Option<(f64, f64)> {
        self.embedder.progress()
    }
}
