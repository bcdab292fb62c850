//! What the embedder port is asked to load. See `Spec` in js/model-files.js.

use super::known::{ENGLISH, Known, MULTILINGUAL};
use crate::{Error, Result, config::settings::Settings};
use serde_json::{Value, json};

/// ONNX comes first, since any kind of encoder runs from it.
const IN_REPOSITORY: [&str; 2] = ["onnx/model.onnx", "model.safetensors"];
const IN_FOLDER: [&str; 5] =
    ["model.onnx", "onnx/model.onnx", "model_quantized.onnx", "onnx/model_quantized.onnx", "model.safetensors"];

/// Whether it is safe as a part of both an address and a path in the cache.
fn is_plain_name(name: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    name.starts_with(is_word) && name.chars().all(|c| is_word(c) || matches!(c, '.' | '+' | '-'))
}

pub fn of_host(settings: &Settings) -> Result<Value> {
    let search = settings.host.as_ref().map(|host| host.search.clone()).unwrap_or_default();
    let provider = match search["provider"].as_str() {
        Some("none") => return Err(Error::input("the host's `memory.search.provider` is \"none\"")),
        Some("auto") | None => "openai",
        Some(named) => named,
    };
    let model = settings.config.embeddings.model.as_deref().or(search["model"].as_str());
    Ok(json!({ "host": { "provider": provider, "model": model } }))
}

pub fn of_local(settings: &Settings, repo: &str) -> Result<Value> {
    let config = &settings.config.embeddings;
    let known = [&ENGLISH, &MULTILINGUAL].into_iter().find(|known| known.repository == repo);
    let paths = match (config.file.as_deref(), known) {
        (own, _) if config.model_dir.is_some() => own.into_iter().chain(IN_FOLDER).collect(),
        (Some(file), _) | (None, Some(&Known { file, .. })) => vec![file],
        (None, None) => IN_REPOSITORY.to_vec(),
    };
    if config.model_dir.is_none() && !repo.split('/').chain(paths[0].split('/')).all(is_plain_name) {
        return Err(Error::input(format!("bad model path: {repo}/{}", paths[0])));
    }
    let model = |path: &str| {
        let built_in = known.filter(|known| known.file == path).map(|known| known.file_sha256);
        let mut file = json!({ "path": path, "sha256": config.sha256.as_deref().or(built_in).map(str::to_lowercase) });
        if path.ends_with(".safetensors") {
            file["config"] = json!({ "path": "config.json", "sha256": known.and_then(|known| known.config_sha256) });
        }
        file
    };
    // A mirror may have only `main`. A hash of the user's own may be that of a later commit.
    let pinned = known.filter(|_| config.sha256.is_none()).map(|known| known.revision);
    Ok(json!({ "local": {
        "folder": config.model_dir,
        "cacheDir": config.cache_dir,
        "baseUrl": config.base_url,
        "offline": settings.command_line.is_some(),
        "repo": repo,
        "revisions": Vec::from_iter(pinned.into_iter().chain(["main"])),
        "models": Vec::from_iter(paths.into_iter().map(model)),
        "tokenizer": { "path": "tokenizer.json", "sha256": known.map(|known| known.tokenizer_sha256) },
        "pooling": config.pooling,
    } }))
}
