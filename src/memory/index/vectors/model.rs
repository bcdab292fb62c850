//! Getting the embedding model ready, and asking it for vectors.

use super::Vectors;
use crate::{
    Error, Result,
    config::{Provider, settings::Settings},
    model::{
        id,
        ports::{EmbedRequest, Level},
        records::job::backoff,
        scope::ScopeId,
    },
    store::{Lock, vectors::Space},
};
use serde_json::{Value, json};

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
/// The float file. The quantised one is a quarter of the size, but slower here, and its vectors stray from the model's.
const FILE: &str = "onnx/model.onnx";
const USUAL_NAMES: [&str; 4] = ["model.onnx", FILE, "model_quantized.onnx", "onnx/model_quantized.onnx"];
const FILE_SHA256: &str = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e";
const TOKENIZER_SHA256: &str = "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0";

#[derive(Clone, Debug)]
pub enum Model {
    Off,
    Loading,
    Failed(String),
    /// `width` is 0 until the model has given its first vector.
    Ready {
        family: i64,
        width: usize,
    },
}

impl Model {
    pub fn space(&self) -> Option<Space> {
        if let Self::Ready { family, width } = self { Some(family << 16 | *width as i64) } else { None }
    }
}

/// Whether cosines are those of the default model, for which we know what counts as near.
pub fn is_default(settings: &Settings) -> bool {
    let config = &settings.config.embeddings;
    config.provider == Provider::Local && config.model.as_deref().is_none_or(|name| name.ends_with("all-MiniLM-L6-v2"))
}

/// The default model knows Latin script only. To it, all texts in another look alike.
pub fn can_read(settings: &Settings, text: &str) -> bool {
    let foreign: String = text.chars().filter(|c| c.is_alphabetic() && *c > '\u{24f}').collect();
    !is_default(settings) || 2 * language::text::weight(&foreign) <= language::text::weight(text)
}

/// Whether it is safe as a part of both an address and a path in the cache.
fn is_plain_name(name: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    name.starts_with(is_word) && name.chars().all(|c| is_word(c) || matches!(c, '.' | '+' | '-'))
}

/// What the embedder port is to load.
fn spec(settings: &Settings) -> Result<Value> {
    let config = &settings.config.embeddings;
    if config.provider == Provider::Host {
        let search = settings.host.as_ref().map(|host| host.search.clone()).unwrap_or_default();
        let provider = match search["provider"].as_str() {
            Some("none") => return Err(Error::input("the host's `memory.search.provider` is \"none\"")),
            Some("auto") | None => "openai",
            Some(named) => named,
        };
        return Ok(
            json!({ "host": { "provider": provider, "model": config.model.as_deref().or(search["model"].as_str()) } }),
        );
    }
    let (repo, file) = (config.model.as_deref().unwrap_or(REPOSITORY), config.file.as_deref());
    let file = file.unwrap_or(FILE);
    if config.model_dir.is_none() && !repo.split('/').chain(file.split('/')).all(is_plain_name) {
        return Err(Error::input(format!("bad model path: {repo}/{file}")));
    }
    let pinned = config.sha256.as_deref().or((repo == REPOSITORY && file == FILE).then_some(FILE_SHA256));
    let pinned = pinned.map(str::to_lowercase);
    Ok(json!({ "local": {
        "folder": config.model_dir,
        "namesInFolder": config.file.as_deref().map_or(USUAL_NAMES.to_vec(), |file| [&[file][..], &USUAL_NAMES].concat()),
        "cacheDir": config.cache_dir,
        "baseUrl": config.base_url,
        "offline": settings.command_line.is_some(),
        "repo": repo,
        "files": {
            "model": { "path": file, "sha256": pinned },
            "tokenizer": { "path": "tokenizer.json", "sha256": (repo == REPOSITORY).then_some(TOKENIZER_SHA256) },
        },
        "pooling": config.pooling,
    } }))
}

fn width_key(family: i64) -> String {
    format!("width:{family}")
}

impl Vectors {
    async fn load_model(&self) -> Result<()> {
        let config = &self.settings.config.embeddings;
        self.store.reconnect().await?;
        if self.store.takes_vectors() == Some(false) {
            return Err(Error::internal("the database lacks pgvector"));
        }
        let name = self.embedder.load(&spec(&self.settings)?).await?;
        let digest = id::fingerprint(&[&name, &format!("{:?}", config.pooling), &config.document_prefix]);
        let family = i64::from_str_radix(&digest[..8], 16).map_err(Error::internal)? + 1;
        let width = self.store.read(async |db| db.state(ScopeId::NONE, &width_key(family)).await).await?;
        self.adopt(Model::Ready { family, width: width.unwrap_or_default() as usize }).await
    }

    /// Starts to use a space, and has whatever lacks a vector in it embedded.
    async fn adopt(&self, model: Model) -> Result<()> {
        if self.store.is_server() {
            self.store
                .write(Lock::LookedUp, async |db| db.index_space(model.space().unwrap_or_default()).await)
                .await?;
        }
        self.queue_embedding(model.space().unwrap_or_default()).await?;
        self.model.replace(model);
        self.clear();
        Ok(())
    }

    async fn try_model(&self) {
        if let Err(error) = self.load_model().await {
            self.log.write(Level::Info, &format!("the embedding model did not load: {error}"));
            self.model.replace(Model::Failed(self.screen.text(&error.message).into_owned()));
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
    }

    /// A vector for each text, and their space.
    pub(super) async fn embed(&self, request: &EmbedRequest) -> Result<(Space, Vec<Vec<f32>>)> {
        let vectors = self.clock.within(request.timeout_ms, "the embedder", self.embedder.embed(request)).await?;
        let width = vectors.first().map_or(0, Vec::len);
        let sound = |vector: &Vec<f32>| {
            vector.len() == width
                && vector.iter().all(|part| part.is_finite())
                && vector.iter().any(|part| *part != 0.0)
        };
        if vectors.len() != request.texts.len() || !(1..=16_384).contains(&width) || !vectors.iter().all(sound) {
            return Err(Error::internal("the embedder's reply is not one vector for each text"));
        }
        // A provider may change the model behind a name, and the width is all that shows it.
        let model = self.model.borrow().clone();
        if let Model::Ready { family, width: known } = model
            && known != width
        {
            self.store
                .write(Lock::None, async |db| db.set_state(ScopeId::NONE, &width_key(family), width as i64).await)
                .await?;
            self.adopt(Model::Ready { family, width }).await?;
        }
        Ok((self.model.borrow().space().unwrap_or_default(), vectors))
    }

    /// While the model is being fetched: bytes done, and bytes in all.
    pub fn download_progress(&self) -> Option<(f64, f64)> {
        self.embedder.progress()
    }
}
