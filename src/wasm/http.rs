//! The HTTP port, on top of `js/http.js`.

use super::values::{failure, from_js};
use crate::{
    Error, Result,
    model::ports::{Http, HttpReply, HttpRequest},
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

struct AbortOnDrop(Exchange);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Http for JsHttp {
    fn send<'a>(&'a self, request: &'a HttpRequest) -> LocalBoxFuture<'a, Result<HttpReply>> {
        Box::pin(async move {
            let request = serde_wasm_bindgen::to_value(request).map_err(Error::internal)?;
            let exchange = AbortOnDrop(JsHttp::send(self, request));
            from_js(JsFuture::from(exchange.0.reply()).await.map_err(failure)?)
        })
    }
}
