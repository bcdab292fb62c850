//! The ports, on top of the object that `js/store-worker.js` passes in.

use super::{
    files::JsFiles,
    http::JsHttp,
    values::{from_js, outcome, to_js, to_rows},
};
use crate::{
    Error, Result,
    model::ports::{
        Cell, Clock, Completion, Console, EmbedRequest, Embedder, LanguageModel, Level, Log, Millis, Ports, Prompt,
        Sql, Transcripts,
    },
};
use futures_util::future::LocalBoxFuture;
use js_sys::{Array, Function, Promise};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "import(\"../js/types.js\").Ports")]
    pub type JsPorts;

    #[wasm_bindgen(method, catch)]
    fn query(this: &JsPorts, sql: &str, params: Array) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn script(this: &JsPorts, sql: &str) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn send(this: &JsPorts, sql: &str, params: Array);

    /// It has only `query` and `closeStore`.
    #[wasm_bindgen(method, getter)]
    fn reader(this: &JsPorts) -> Option<JsPorts>;

    #[wasm_bindgen(method, js_name = closeStore)]
    fn close_store(this: &JsPorts);

    /// What it gives has only `query`, `send`, `script` and `closeStore`.
    #[wasm_bindgen(method)]
    fn connect(this: &JsPorts, options: &str) -> JsPorts;

    /// Returns the function that cancels it.
    #[wasm_bindgen(method)]
    fn timer(this: &JsPorts, span: f64, done: Function) -> Function;

    #[wasm_bindgen(method)]
    fn log(this: &JsPorts, level: JsValue, line: &str);

    #[wasm_bindgen(method, catch, js_name = loadEmbedder)]
    fn load_embedder(this: &JsPorts, spec: &str) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = unloadEmbedder)]
    fn unload_embedder(this: &JsPorts, repository: &str);

    #[wasm_bindgen(method, catch)]
    fn embed(this: &JsPorts, repository: &str, request: JsValue) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn complete(this: &JsPorts, prompt: JsValue) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = listChats)]
    fn list_chats(this: &JsPorts) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = readTranscript)]
    fn read_transcript(this: &JsPorts, request: &str) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn print(this: &JsPorts, text: &str) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn draw(this: &JsPorts, text: &str);

    #[wasm_bindgen(method, getter)]
    fn files(this: &JsPorts) -> JsFiles;

    #[wasm_bindgen(method, getter)]
    fn http(this: &JsPorts) -> JsHttp;

    #[wasm_bindgen(method, getter)]
    fn progress(this: &JsPorts) -> JsValue;
}

impl JsPorts {
    pub(super) fn into_ports(self) -> Result<Ports> {
        let instance = getrandom::u32().map_err(Error::internal)?;
        Ok(Ports {
            sql: Box::new(self.clone()),
            clock: Rc::new(self.clone()),
            embedder: Box::new(self.clone()),
            language_model: Box::new(self.clone()),
            transcripts: Box::new(self.clone()),
            files: Box::new(self.files()),
            http: Box::new(self.http()),
            console: Box::new(self.clone()),
            log: Box::new(self),
            instance,
        })
    }
}

impl Sql for JsPorts {
    fn query<'a>(&'a self, sql: &'a str, params: &'a [Cell]) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        Box::pin(
            async move { outcome(JsPorts::query(self, sql, params.iter().map(to_js).collect())).await.map(to_rows) },
        )
    }

    fn script<'a>(&'a self, sql: &'a str) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        Box::pin(async move { outcome(JsPorts::script(self, sql)).await.map(to_rows) })
    }

    fn send(&self, sql: &str, params: &[Cell]) -> Result<()> {
        JsPorts::send(self, sql, params.iter().map(to_js).collect());
        Ok(())
    }

    fn reader(&self) -> Option<Box<dyn Sql>> {
        Some(Box::new(JsPorts::reader(self)?))
    }

    fn close(&self) {
        self.close_store();
    }

    fn connect(&self, options: &str) -> Result<Box<dyn Sql>> {
        Ok(Box::new(JsPorts::connect(self, options)))
    }
}

struct Cancel(Option<Function>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.take().map(|cancel| cancel.call0(&JsValue::NULL));
    }
}

impl Clock for JsPorts {
    fn now(&self) -> Millis {
        js_sys::Date::now() as Millis
    }

    fn sleep(&self, span: Millis) -> LocalBoxFuture<'static, ()> {
        let mut cancel = Cancel(None);
        let elapsed = JsFuture::from(Promise::new(&mut |done, _| cancel.0 = Some(self.timer(span as f64, done))));
        Box::pin(async move {
            let _cancel = cancel;
            elapsed.await.ok();
        })
    }
}

impl Embedder for JsPorts {
    fn load<'a>(&'a self, spec: &'a serde_json::Value) -> LocalBoxFuture<'a, Result<String>> {
        Box::pin(async move { from_js(outcome(self.load_embedder(&spec.to_string())).await?) })
    }

    fn unload(&self, repository: &str) {
        self.unload_embedder(repository);
    }

    fn embed<'a>(
        &'a self,
        repository: &'a str,
        request: &'a EmbedRequest,
    ) -> LocalBoxFuture<'a, Result<Vec<Vec<f32>>>> {
        Box::pin(async move {
            let request = serde_wasm_bindgen::to_value(request).map_err(Error::internal)?;
            from_js(outcome(JsPorts::embed(self, repository, request)).await?)
        })
    }

    fn progress(&self) -> Option<(f64, f64)> {
        from_js(JsPorts::progress(self)).ok()
    }
}

impl LanguageModel for JsPorts {
    fn complete<'a>(&'a self, prompt: &'a Prompt) -> LocalBoxFuture<'a, Result<Completion>> {
        Box::pin(async move {
            let prompt = serde_wasm_bindgen::to_value(prompt).map_err(Error::internal)?;
            from_js(outcome(JsPorts::complete(self, prompt)).await?)
        })
    }
}

impl Transcripts for JsPorts {
    fn list(&self) -> LocalBoxFuture<'_, Result<String>> {
        Box::pin(async move { from_js(outcome(self.list_chats()).await?) })
    }

    fn read<'a>(&'a self, request: &'a str) -> LocalBoxFuture<'a, Result<String>> {
        Box::pin(async move { from_js(outcome(self.read_transcript(request)).await?) })
    }
}

impl Console for JsPorts {
    fn print<'a>(&'a self, text: &'a str) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move { outcome(JsPorts::print(self, text)).await.map(drop) })
    }

    fn draw(&self, text: &str) {
        JsPorts::draw(self, text);
    }
}

impl Log for JsPorts {
    fn write(&self, level: Level, line: &str) {
        self.log(serde_wasm_bindgen::to_value(&level).unwrap_or_default(), line);
    }
}
