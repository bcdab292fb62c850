//! The HTTP port, on top of `js/http.js`.

use super::ports::{failure, from_js};
use crate::{
    Error, Result,
    ports::{Http, HttpReply, HttpRequest},
};
use futures_util::future::LocalBoxFuture;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    pub type JsHttp;
    type Exchange;

    #[wasm_bindgen(method)]
    fn send(this: &JsHttp, request: JsValue) -> Exchange;

    #[wasm_bindgen(method, getter)]
    fn reply(this: &Exchange) -> Promise;

    #[wasm_bindgen(method)]
    fn abort(this: &Exchange);
}

struct Underway(Exchange);

impl Drop for Underway {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Http for JsHttp {
    fn send<'a>(&'a self, request: &'a HttpRequest) -> LocalBoxFuture<'a, Result<HttpReply>> {
        Box::pin(async move {
            let request = serde_wasm_bindgen::to_value(request).map_err(Error::internal)?;
            let underway = Underway(JsHttp::send(self, request));
            from_js(JsFuture::from(underway.0.reply()).await.map_err(failure)?)
        })
    }
}
