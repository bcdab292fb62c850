//! The one place that the key leaves from: addresses, redirects, and what a status means.

use super::{Relay, wire};
use crate::{
    Code,
    config::settings::Settings,
    model::{
        id, limits,
        ports::{HttpReply, HttpRequest, Millis},
        records::outbox::Route,
        time::{DAY, SECOND},
    },
};
use http::Uri;
use language::text;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::{fmt, net::IpAddr};

const DEFAULT_URL: &str = "https://api.memoryrelay.net";
/// How long a request may take. It is well within a lease.
pub const TIMEOUT: Millis = 10 * SECOND;
/// The most that the service gives for a search. Other scopes' rows are among them, so we ask for all.
pub const MOST_HITS: usize = 50;
const QUERY_CHARS: usize = 1_000;
const REDIRECTS: usize = 3;
/// The codes of failures that come before anything is sent.
const UNCONNECTED: [&str; 6] =
    ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "UND_ERR_CONNECT_TIMEOUT", "CERT_HAS_EXPIRED"];

pub struct Service {
    origin: String,
    /// Without a slash at its end.
    pub url: String,
    key: String,
    pub agent: String,
    user_agent: String,
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// The origin and the path of an address that the key may go to.
fn read_url(url: &str) -> Result<(String, String), &'static str> {
    let unreadable = "apiUrl is not an address such as https://api.memoryrelay.net";
    let uri: Uri = url.parse().map_err(|_| unreadable)?;
    let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(unreadable)?;
    // `fetch` reads the address again, and must not find another host in it.
    if authority.as_str().contains(['@', '%']) || url.contains(['\\', '?', '#']) {
        return Err("apiUrl may hold no user name, password, query or fragment");
    }
    let (scheme, host) = (scheme.to_lowercase(), authority.host().to_lowercase());
    if scheme != "https" && !(scheme == "http" && is_loopback(&host)) {
        return Err("apiUrl must use https, unless it is a loopback address");
    }
    Ok((format!("{scheme}://{}", authority.as_str().to_lowercase()), uri.path().trim_end_matches('/').to_owned()))
}

impl Service {
    pub fn new(key: &str, settings: &Settings) -> Result<Self, String> {
        let config = &settings.config;
        let (origin, path) = read_url(config.api_url.as_deref().unwrap_or(DEFAULT_URL))?;
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("apiKey holds a space or another character that no key has".to_owned());
        }
        Ok(Self {
            url: format!("{origin}{path}"),
            origin,
            key: key.to_owned(),
            agent: config.agent_id.clone().unwrap_or_else(|| config.sync.agent.clone()),
            user_agent: format!("openclaw-keepsake/{}", settings.version),
        })
    }

    /// Changes whenever the rows at the other end may be other ones.
    pub fn account(&self) -> String {
        id::fingerprint(&[&self.url, &self.agent, &self.key])[..16].to_owned()
    }

    /// Where a redirect leads, if that is within the origin.
    fn follow(&self, location: &str) -> Option<String> {
        let path = location.strip_prefix(&self.origin).unwrap_or(location);
        (path.starts_with('/') && !path.starts_with("//")).then(|| format!("{}{path}", self.origin))
    }
}

pub fn encoded(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(text, RESERVED).to_string()
}

pub struct Call {
    pub method: &'static str,
    pub path: String,
    pub body: Option<Value>,
}

impl Call {
    pub fn bare(method: &'static str, path: String) -> Self {
        Self { method, path, body: None }
    }

    pub fn get(path: &str, query: &[(&str, &str)]) -> Self {
        let query: Vec<String> = query.iter().map(|(name, value)| format!("{name}={}", encoded(value))).collect();
        Self::bare("GET", format!("{path}?{}", query.join("&")))
    }

    /// Fields that are null are left out.
    pub fn with(method: &'static str, path: impl Into<String>, mut body: Value) -> Self {
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|_, field| !field.is_null());
        }
        Self { method, path: path.into(), body: Some(body) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The request had no effect.
    Undelivered(String),
    /// No answer came that can be read. The request may have had its effect.
    Lost(String),
    /// As `Lost`, and the service may still be working on it.
    Late,
    /// As `Lost`: the reply is past the limit.
    Oversized,
    /// As `Lost`: the service failed, with this status.
    Broken(u16),
    Unauthorized,
    /// It may be the account or this one write, and may pass.
    Forbidden,
    /// With the wait that the service asks for.
    Limited(Option<Millis>),
    /// The same request would get the same answer: this status, and this reason.
    Refused(u16, String),
}

impl Failure {
    pub fn unreadable() -> Self {
        Self::Lost("the reply is not what MemoryRelay sends".to_owned())
    }

    pub fn leaves_doubt(&self) -> bool {
        matches!(self, Self::Lost(_) | Self::Late | Self::Oversized | Self::Broken(_))
    }

    pub fn status(&self) -> Option<u16> {
        if let Self::Refused(status, _) = self { Some(*status) } else { None }
    }
}

/// It leaves out the service's own words, which may quote a memory.
impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undelivered(why) | Self::Lost(why) => out.write_str(why),
            Self::Late => out.write_str("no answer came in time"),
            Self::Oversized => write!(out, "the reply is larger than the limit of {} bytes", limits::REPLY.most),
            Self::Broken(status) => write!(out, "the service failed ({status})"),
            Self::Unauthorized => out.write_str("the service refused the key (401)"),
            Self::Forbidden => out.write_str("the service forbade the request (403); is the account verified?"),
            Self::Limited(_) => out.write_str("the service's rate limit is reached (429)"),
            Self::Refused(status, _) => write!(out, "the service refused the request ({status})"),
        }
    }
}

/// The JSON of a success, which is null if there was no body.
pub type Answer = Result<Value, Failure>;

fn header<'a>(reply: &'a HttpReply, name: &str) -> Option<&'a str> {
    reply.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.trim())
}

fn asked_wait(reply: &HttpReply, body: &Value, now: Millis) -> Option<Millis> {
    let given = header(reply, "retry-after");
    let seconds = given.and_then(|text| text.parse::<f64>().ok()).or(body["retry_after"].as_f64());
    let date = || Some(jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(given?).ok()?.as_millisecond() - now);
    date().or(seconds.map(|seconds| (seconds * SECOND as f64) as Millis)).map(|wait| wait.clamp(0, DAY))
}

impl Relay {
    pub(super) fn search_call(&self, service: &Service, route: Route, query: &str, limit: usize, least: f64) -> Call {
        let query = text::clip(&self.screen.text(query), QUERY_CHARS);
        let (limit_text, least_text) = (limit.to_string(), least.to_string());
        let fields = [("query", query.as_str()), ("limit", &limit_text), ("threshold", &least_text)];
        match route {
            Route::Decision => {
                Call::get("/v1/decisions/check", &[&fields[..], &[("include_superseded", "true")]].concat())
            }
            Route::Pattern => Call::get("/v1/patterns/search", &fields),
            _ => {
                let body = json!({ "query": query, "limit": limit, "threshold": least, "agent_id": service.agent });
                Call::with("POST", "/v1/memories/search", body)
            }
        }
    }

    async fn request(&self, service: &Service, call: &Call) -> crate::Result<Result<HttpReply, Failure>> {
        let mut request = HttpRequest {
            method: call.method,
            url: format!("{}{}", service.url, call.path),
            headers: vec![
                ("authorization", format!("Bearer {}", service.key)),
                ("content-type", "application/json".to_owned()),
                ("user-agent", service.user_agent.clone()),
            ],
            body: call.body.as_ref().map(Value::to_string),
            max_bytes: limits::REPLY.most,
        };
        let mut fault = "the service redirects in a circle";
        for _ in 0..=REDIRECTS {
            let reply = self.http.send(&request).await?;
            if !(300..400).contains(&reply.status) {
                return Ok(Ok(reply));
            }
            let repeatable = matches!(reply.status, 307 | 308) || call.method == "GET";
            match header(&reply, "location").and_then(|location| service.follow(location)) {
                Some(url) if repeatable => request.url = url,
                _ => {
                    fault = "the service redirects elsewhere, which is not followed; check apiUrl";
                    if !repeatable {
                        return Ok(Err(Failure::Lost(fault.to_owned())));
                    }
                    break;
                }
            }
        }
        Ok(Err(Failure::Undelivered(fault.to_owned())))
    }

    pub(super) async fn send(&self, service: &Service, call: &Call, timeout: Millis) -> Answer {
        let began = self.clock.now();
        let reply = match self.clock.within(timeout, "the service", self.request(service, call)).await {
            Ok(reply) => reply?,
            Err(error) if error.code == Code::Timeout => return Err(Failure::Late),
            Err(error) if UNCONNECTED.contains(&error.message.as_str()) => {
                return Err(Failure::Undelivered(format!("the service is unreachable ({error})")));
            }
            Err(error) => return Err(Failure::Lost(format!("the connection failed ({error})"))),
        };
        self.latency.set(self.clock.now() - began);
        let body = wire::parse(reply.body.as_deref().ok_or(Failure::Oversized)?);
        let said = || body.clone().unwrap_or_default();
        Err(match reply.status {
            200..300 => return body.ok_or_else(Failure::unreadable),
            401 => Failure::Unauthorized,
            402 | 403 => Failure::Forbidden,
            429 => Failure::Limited(asked_wait(&reply, &said(), self.clock.now())),
            status @ 400..500 if !matches!(status, 407 | 408 | 423 | 425) => {
                let reason = wire::reason(&said()).replace(&service.key, "[REDACTED]");
                Failure::Refused(status, text::clip(&text::one_line(&self.screen.text(&reason)), 160))
            }
            status => {
                let until = self.clock.now() + asked_wait(&reply, &said(), self.clock.now()).unwrap_or(0);
                self.paused_until.set(self.paused_until.get().max(until));
                Failure::Broken(status)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_goes_over_https_or_to_loopback() {
        for url in ["https://relay.example", "http://localhost:8000/", "http://127.0.0.1:1", "HTTP://[::1]:80/api/"] {
            assert!(read_url(url).is_ok(), "{url}");
        }
        for url in [
            "http://relay.example",
            "http://localhost.example",
            "http://127.0.0.1.example",
            "http://localhost@relay.example",
            "https://ann:word@relay.example",
            "https://relay.example/?a=1",
            "ftp://localhost",
            "relay.example",
            "",
        ] {
            assert!(read_url(url).is_err(), "{url}");
        }
        assert_eq!(read_url("https://Relay.example/api/"), Ok(("https://relay.example".into(), "/api".into())));
    }
}
