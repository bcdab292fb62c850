//! The wasm edge: it decodes, calls and encodes, and is all that knows wasm-bindgen.

mod files;
mod http;
mod ports;
mod redact;
mod values;

use crate::{
    Error,
    front::{cli, surface},
    memory::index::vectors::matrix::Matrix,
    model::quantised,
    store::vectors::Scan,
};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{future_to_promise, spawn_local};

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        js_sys::Reflect::set(&thrown, &"code".into(), &serde_wasm_bindgen::to_value(&error.code).unwrap_or_default())
            .ok();
        thrown.into()
    }
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn registrations(host_version: &str, setup: &str) -> String {
    surface::registrations(host_version, setup).to_string()
}

#[wasm_bindgen(js_name = describeTool)]
pub fn describe_tool(name: &str) -> String {
    surface::tool(name).to_string()
}

#[wasm_bindgen]
pub fn declarations() -> String {
    surface::declarations().to_string()
}

#[wasm_bindgen]
pub fn limits() -> String {
    surface::shim_limits().to_string()
}

#[wasm_bindgen(js_name = planCli)]
pub fn plan_cli(invocation: &str, files: &files::JsFiles) -> Result<String, Error> {
    cli::plan(invocation, files)
}

#[wasm_bindgen(js_name = reportCli)]
pub fn report_cli(invocation: &str, step: &str) -> Result<String, Error> {
    cli::report(invocation, step)
}

#[wasm_bindgen(js_name = runCli)]
pub async fn run_cli(invocation: String, setup: String, ports: ports::JsPorts) -> Result<String, Error> {
    cli::run(&invocation, &setup, ports.into_ports()?).await
}

/// The vector scan without the store and the ranking around it, so that bench/ can time it alone.
#[wasm_bindgen]
#[derive(Default)]
pub struct BareScan(Matrix);

#[wasm_bindgen]
impl BareScan {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, id: u32, vector: &[f32]) {
        self.0.push(id.into(), &quantised::encode(vector, false), vector.len().div_ceil(16));
    }

    pub fn nearest(&self, vector: &[f32], count: usize) -> Vec<u32> {
        let mut scan = Scan::default();
        self.0.scan(&quantised::Probe::new(vector), count, &mut scan);
        scan.nearest.iter().map(|(_, id)| *id as u32).collect()
    }
}

#[wasm_bindgen]
pub struct Gate(crate::Gate);

#[wasm_bindgen]
impl Gate {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<Gate, Error> {
        crate::Gate::new(setup).map(Self)
    }

    pub fn handle(&mut self, input: &str) -> Result<String, Error> {
        self.0.handle(input, &js_sys::Date::now)
    }
}

#[wasm_bindgen]
pub struct Engine(Rc<crate::Engine>);

#[wasm_bindgen]
impl Engine {
    /// Opens the store and starts the background work, which lasts as long as the worker.
    pub async fn open(setup: String, ports: ports::JsPorts) -> Result<Engine, Error> {
        let engine = Rc::new(crate::open(&setup, ports.into_ports()?).await?);
        let background = engine.clone();
        spawn_local(async move { background.maintain().await });
        Ok(Self(engine))
    }

    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn call(&self, request: String, payload: String) -> js_sys::Promise {
        let engine = self.0.clone();
        future_to_promise(async move { Ok(crate::call(&engine, &request, &payload).await?.into()) })
    }
}
