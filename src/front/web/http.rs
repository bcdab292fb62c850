//! Query strings, forms and responses, with the headers that keep stored text from being anything but text.

use crate::{Code, Error};
use base64::{Engine as _, engine::general_purpose::STANDARD};
use maud::Markup;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

pub(super) const STYLE: &str = concat!(
    include_str!("style/elements.css"),
    include_str!("style/frame.css"),
    include_str!("style/views.css"),
    include_str!("style/drawing.css"),
    include_str!("style/phone.css"),
);
pub(super) const TAB_SCRIPT: &str = include_str!("tab.js");

/// A query string or a form.
#[derive(Clone, Default)]
pub(super) struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn read(encoded: &str) -> Self {
        Self(form_urlencoded::parse(encoded.as_bytes()).into_owned().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.iter().filter(|(own, _)| *own == name).map(|(_, value)| value).collect()
    }

    /// The last of that name. An empty field counts as a missing one.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).pop().filter(|value| !value.is_empty())
    }

    /// What was typed into the field `text`. Browsers send every line break as CRLF.
    pub fn typed(&self) -> Option<String> {
        self.all("text").pop().map(|text| text.replace("\r\n", "\n"))
    }
}

/// A query string of those of `fields` that are not empty.
pub(super) fn encode<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields.filter(|(_, value)| !value.is_empty())).finish()
}

pub(super) fn status_of(error: &Error) -> u16 {
    match error.code {
        Code::InvalidInput => 400,
        Code::Forbidden => 403,
        Code::NotFound => 404,
        Code::TooLarge => 413,
        Code::Internal => 500,
        _ => 503,
    }
}

/// Allows the page's own style, and in the tab its own script, each by its hash. Nothing may be fetched.
fn policy(in_tab: bool) -> String {
    let hash = |source: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(source)));
    let (script, framers) = if in_tab { (hash(TAB_SCRIPT), "'self'") } else { ("'none'".to_owned(), "'none'") };
    format!(
        "default-src 'none'; style-src {}; script-src {script}; img-src data:; form-action 'self'; base-uri 'none'; \
         frame-ancestors {framers}",
        hash(STYLE)
    )
}

#[derive(Serialize)]
pub struct Response {
    status: u16,
    headers: BTreeMap<&'static str, String>,
    body: String,
}

impl Response {
    pub(super) fn html(status: u16, in_tab: bool, page: Markup) -> Self {
        Self { status, headers: BTreeMap::new(), body: page.into_string() }
            .with("content-type", "text/html; charset=utf-8")
            .with("content-security-policy", &policy(in_tab))
            .with("x-content-type-options", "nosniff")
            // With `no-referrer`, a browser would also hide the Origin of our own forms.
            .with("referrer-policy", "same-origin")
            .with("cache-control", "no-store")
    }

    pub(super) fn see_other(link: &str) -> Self {
        Self::html(303, false, Markup::default()).with("location", &format!("/{link}"))
    }

    pub(super) fn with(mut self, header: &'static str, value: &str) -> Self {
        self.headers.insert(header, value.to_owned());
        self
    }
}
