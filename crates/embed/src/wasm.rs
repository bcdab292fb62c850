//! The binding to JavaScript.

use crate::Weights;
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type File;

    /// The numbers are boxed so that its signature is one of the core's; see `with_bound_imports` in crates/glue.
    #[wasm_bindgen(method, catch)]
    fn read(this: &File, buffer: &mut [u8], position: JsValue) -> Result<JsValue, js_sys::Error>;
}

/// Reads straight into wasm memory, so that JavaScript never holds the model.
impl crate::File for File {
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        let read = self.read(buffer, (position as f64).into());
        let count = read.map_err(|error| io::Error::other(String::from(error.message())))?;
        Ok(count.as_f64().unwrap_or_default() as usize)
    }
}

/// The code tells an error from a trap, after which the instance cannot be trusted.
fn coded(error: impl ToString) -> JsValue {
    let error = js_sys::Error::new(&error.to_string());
    // Setting a property on a new error cannot fail.
    let _ = js_sys::Reflect::set(&error, &"code".into(), &"model".into());
    error.into()
}

#[wasm_bindgen]
pub struct Embedder(crate::Embedder);

#[wasm_bindgen]
impl Embedder {
    /// A model with a `config` is safetensors, and one without is ONNX. Either is read for as long as it is used.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "{ read(buffer: Uint8Array, position: number): number }")] model: File,
        sha256: &str,
        config: Option<String>,
        tokenizer: Vec<u8>,
        pooling: &str,
    ) -> Result<Self, JsValue> {
        console_error_panic_hook::set_once();
        // Growing the memory step by step sets off V8's collector again and again. Untouched pages cost nothing.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(128 << 20)));
        let pooling = serde_json::from_value(pooling.into()).map_err(coded)?;
        let weights = match &config {
            Some(config) => Weights::Safetensors(Box::new(model), config),
            None => Weights::Onnx(Box::new(model), sha256),
        };
        crate::Embedder::new(weights, tokenizer, pooling).map(Self).map_err(coded)
    }

    pub fn tokens(&self, text: &str, max_tokens: usize) -> Result<Vec<u32>, JsValue> {
        self.0.tokens(text, max_tokens).map_err(coded)
    }

    pub fn embed(&self, text: &str, max_tokens: usize) -> Result<Vec<f32>, JsValue> {
        self.0.embed(text, max_tokens).map_err(coded)
    }
}
