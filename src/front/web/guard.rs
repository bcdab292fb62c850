//! Who may see the page. It runs in the gate, so a stranger's request never reaches the store.

use super::{
    frame,
    http::{Fields, Response, status_of},
};
use crate::{Error, model::id};
use serde::{Deserialize, Serialize};

/// Where the gateway serves the tab.
pub const TAB_PATH: &str = "/plugins/keepsake";
const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

#[derive(Deserialize)]
pub struct Incoming {
    method: String,
    url: String,
    host: Option<String>,
    origin: Option<String>,
    authorization: Option<String>,
    /// This run's token. The tab has none, as the gateway has authenticated its requests.
    token: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Admitted {
    pub(super) query: String,
    pub(super) token: Option<String>,
    pub(super) writes: bool,
}

impl Incoming {
    pub fn in_tab(&self) -> bool {
        self.token.is_none()
    }

    fn carries(&self, token: &str, query: &Fields) -> bool {
        let bearer = self.authorization.as_deref().and_then(|header| header.strip_prefix("Bearer "));
        // Digests, so that the time a comparison takes says nothing about the token.
        query.get("token").into_iter().chain(bearer).any(|given| id::fingerprint(&[given]) == id::fingerprint(&[token]))
    }

    /// Any port will do, as an SSH tunnel may change it.
    fn is_local(&self) -> bool {
        let host = self.host.as_deref().unwrap_or_default().to_ascii_lowercase();
        let name =
            host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |split| split.0);
        LOOPBACK.contains(&name) && self.origin.as_ref().is_none_or(|origin| *origin == format!("http://{host}"))
    }

    pub fn admit(self) -> Result<Admitted, Response> {
        let refuse = |status, title, advice| frame::refusal(status, self.in_tab(), title, advice);
        let (path, query) = self.url.split_once('?').unwrap_or((&self.url, ""));
        if let Some(token) = &self.token {
            if !self.carries(token, &Fields::read(query)) {
                let advice = "Open the whole address that “keepsake ui” printed. It changes with each run.";
                return Err(refuse(401, "This page needs its token", advice).with("www-authenticate", "Bearer"));
            }
            if !self.is_local() {
                return Err(refuse(403, "Not from here", "This page answers only to 127.0.0.1 and its own forms."));
            }
        }
        let (root, methods) = if self.in_tab() { (TAB_PATH, "GET, HEAD") } else { ("", "GET, HEAD, POST") };
        if path.trim_end_matches('/') != root {
            return Err(refuse(404, "Not found", "There is no such page."));
        }
        if methods.split(", ").all(|method| method != self.method) {
            let advice = "Memories are changed with the forms of “keepsake ui”, or on the command line.";
            return Err(refuse(405, "Not allowed", advice).with("allow", methods));
        }
        Ok(Admitted { query: query.to_owned(), writes: self.method == "POST", token: self.token })
    }
}

/// The answer to an admitted request when the engine gives none.
pub fn without_engine(in_tab: bool, error: &Error) -> Response {
    let advice = format!("{error}. Run “openclaw keepsake doctor” to see how to mend it.");
    frame::refusal(status_of(error), in_tab, "The store cannot be read", &advice)
}
