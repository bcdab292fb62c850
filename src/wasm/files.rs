//! The files port, on top of `js/files.js`.

use super::values::{failure, from_js, outcome, to_js, to_rows};
use crate::{
    Result,
    model::ports::{Cell, FileStat, Files, Sql},
};
use futures_util::future::LocalBoxFuture;
use js_sys::Array;
use wasm_bindgen::prelude::*;

type Thrown<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import(\"../js/types.js\").Files")]
    pub type JsFiles;

    #[wasm_bindgen(method, catch)]
    fn stat(this: &JsFiles, path: &str) -> Thrown<JsValue>;

    #[wasm_bindgen(method, catch)]
    fn list(this: &JsFiles, folder: &str) -> Thrown<JsValue>;

    #[wasm_bindgen(method, catch)]
    fn read(this: &JsFiles, path: &str, offset: f64, length: usize) -> Thrown<Vec<u8>>;

    #[wasm_bindgen(method, catch)]
    fn append(this: &JsFiles, path: &str, bytes: &[u8], durable: bool) -> Thrown<()>;

    #[wasm_bindgen(method, catch)]
    fn rename(this: &JsFiles, from: &str, to: &str) -> Thrown<()>;

    #[wasm_bindgen(method, catch)]
    fn remove(this: &JsFiles, path: &str) -> Thrown<()>;

    type JsDatabase;

    #[wasm_bindgen(method)]
    fn open(this: &JsFiles, path: &str) -> JsDatabase;

    #[wasm_bindgen(method, catch)]
    fn query(this: &JsDatabase, sql: &str, params: Array) -> Thrown<JsValue>;

    #[wasm_bindgen(method)]
    fn close(this: &JsDatabase);

    #[wasm_bindgen(method, catch)]
    fn select(this: &JsFiles, path: &str, sql: &str, params: Array) -> Thrown<JsValue>;

    #[wasm_bindgen(method, catch, js_name = selectApart)]
    fn select_apart(this: &JsFiles, path: &str, sql: &str, params: Array) -> Thrown<JsValue>;

    #[wasm_bindgen(method, catch, js_name = runApart)]
    fn run_apart(this: &JsFiles, path: &str, sql: &str) -> Thrown<JsValue>;
}

impl Sql for JsDatabase {
    fn query<'a>(&'a self, sql: &'a str, params: &'a [Cell]) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        Box::pin(async move {
            JsDatabase::query(self, sql, params.iter().map(to_js).collect()).map(to_rows).map_err(failure)
        })
    }

    fn close(&self) {
        JsDatabase::close(self);
    }
}

impl Files for JsFiles {
    fn stat(&self, path: &str) -> Result<Option<FileStat>> {
        from_js(JsFiles::stat(self, path).map_err(failure)?)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        from_js(JsFiles::list(self, folder).map_err(failure)?)
    }

    fn read(&self, path: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
        JsFiles::read(self, path, offset as f64, length).map_err(failure)
    }

    fn append(&self, path: &str, bytes: &[u8], durable: bool) -> Result<()> {
        JsFiles::append(self, path, bytes, durable).map_err(failure)
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        JsFiles::rename(self, from, to).map_err(failure)
    }

    fn remove(&self, path: &str) -> Result<()> {
        JsFiles::remove(self, path).map_err(failure)
    }

    fn open(&self, path: &str) -> Result<Box<dyn Sql>> {
        Ok(Box::new(JsFiles::open(self, path)))
    }

    fn select(&self, path: &str, sql: &str, params: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        JsFiles::select(self, path, sql, params.iter().map(to_js).collect()).map(to_rows).map_err(failure)
    }

    fn select_apart<'a>(
        &'a self,
        path: &'a str,
        sql: &'a str,
        params: &'a [Cell],
    ) -> LocalBoxFuture<'a, Result<Vec<Vec<Cell>>>> {
        let rows = outcome(JsFiles::select_apart(self, path, sql, params.iter().map(to_js).collect()));
        Box::pin(async { rows.await.map(to_rows) })
    }

    fn run_apart<'a>(&'a self, path: &'a str, sql: &'a str) -> LocalBoxFuture<'a, Result<()>> {
        let done = outcome(JsFiles::run_apart(self, path, sql));
        Box::pin(async { done.await.map(drop) })
    }
}
