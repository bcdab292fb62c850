//! Converting what crosses a port: values, rows, promises and thrown errors.

use crate::{Code, Error, Result, model::ports::Cell};
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub fn failure(thrown: JsValue) -> Error {
    let field = |name: &str| Reflect::get(&thrown, &name.into()).unwrap_or_default();
    let message = field("message").as_string().unwrap_or_else(|| "unknown error".to_owned());
    if let Some(state) = field("sqlState").as_string() {
        return Error::postgres(&state, &message);
    }
    match field("errcode").as_f64() {
        Some(code) => Error::sqlite(code as i32, &message),
        None if field("syscall").is_string() => Error::new(Code::StoreUnavailable, message),
        None => Error::internal(message),
    }
}

/// A port may answer at once or with a promise.
pub async fn outcome(returned: std::result::Result<JsValue, JsValue>) -> Result<JsValue> {
    match returned.map_err(failure)?.dyn_into::<Promise>() {
        Ok(promise) => JsFuture::from(promise).await.map_err(failure),
        Err(value) => Ok(value),
    }
}

pub fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(Error::internal)
}

pub fn to_js(cell: &Cell) -> JsValue {
    match cell {
        Cell::Null => JsValue::NULL,
        // As a BigInt, since node:sqlite binds every JS number as a float.
        Cell::Int(value) => (*value).into(),
        Cell::Real(value) => (*value).into(),
        Cell::Text(text) => text.into(),
        Cell::Blob(bytes) => Uint8Array::from(&bytes[..]).into(),
    }
}

fn to_cell(value: JsValue) -> Cell {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 => Cell::Int(number as i64),
        Some(number) => Cell::Real(number),
        None if value.is_null() => Cell::Null,
        None => value.as_string().map_or_else(|| Cell::Blob(value.unchecked_into::<Uint8Array>().to_vec()), Cell::Text),
    }
}

pub fn to_rows(rows: JsValue) -> Vec<Vec<Cell>> {
    let cells = |row: JsValue| row.unchecked_into::<Array>().iter().map(to_cell).collect();
    rows.unchecked_into::<Array>().iter().map(cells).collect()
}
