//! The config keys under `storage`.

use super::libpq::{self, Target};
use crate::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Storage {
    /// A `postgres://` URL, or a reference to a secret of the host's. Without it the store is a SQLite file.
    #[schemars(extend("type" = ["string", "object"]))]
    pub url: Option<String>,
    /// The PostgreSQL schema that holds the tables: lower-case letters, digits and `_`.
    #[default("keepsake")]
    pub schema: String,
    /// The most connections of one gateway. One writes and the others read; a third also does background work. Even with 1, a second is opened to read during a write.
    #[default(3)]
    #[schemars(range(min = 1, max = 100))]
    pub pool_size: usize,
    /// How long one statement may take, in milliseconds.
    #[default(30_000)]
    #[schemars(range(min = 100, max = 3_600_000))]
    pub statement_timeout_ms: i64,
    /// How long connecting may take, in milliseconds.
    #[default(3_000)]
    #[schemars(range(min = 100, max = 600_000))]
    pub connect_timeout_ms: i64,
    pub tls: Tls,
    /// `url` refers to a secret that could not be read.
    #[serde(skip)]
    pub unresolved: bool,
    /// Those of libpq.
    #[serde(skip)]
    pub variables: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tls {
    /// As libpq's `sslmode`. The default is the URL's; else `verify-full` if a file is named, else `prefer`.
    pub mode: Option<TlsMode>,
    /// A PEM file with the authority that signed the server's certificate, or `system` for those that this machine trusts.
    pub ca_file: Option<String>,
    /// A PEM file with this client's certificate.
    pub cert_file: Option<String>,
    /// A PEM file with this client's key.
    pub key_file: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TlsMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

impl Storage {
    pub fn is_server(&self) -> bool {
        self.url.is_some() || self.unresolved
    }

    /// No message quotes the URL, which may hold a password.
    pub fn check(&mut self) -> Result<()> {
        self.url = self.url.as_deref().map(str::trim).filter(|url| !url.is_empty()).map(str::to_owned);
        let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
        let fault = match &self.url {
            Some(url) if !url.starts_with("postgres://") && !url.starts_with("postgresql://") => {
                "`storage.url` must start with postgres://"
            }
            _ if !(1..=63).contains(&self.schema.len()) || !self.schema.bytes().all(plain) => {
                "`storage.schema` must be 1 to 63 lower-case letters, digits or `_`"
            }
            _ => return self.target().map(drop),
        };
        Err(Error::new(Code::InvalidConfig, fault))
    }

    /// The server and the database, without the user, the password or any parameter.
    pub fn address(&self) -> Option<&str> {
        let rest = self.url.as_deref()?.split_once("://")?.1;
        let (before, parameters) = rest.split_once('?').unwrap_or((rest, ""));
        // With an `@` in it, what looks like parameters may be part of a password that was not escaped.
        Some(if parameters.contains('@') { "(hidden)" } else { before.rsplit('@').next().unwrap_or_default() })
    }

    /// `None` while there is no URL.
    pub fn target(&self) -> Result<Option<Target>> {
        let Tls { mode, ca_file, cert_file, key_file } = self.tls.clone();
        let mode = mode.and_then(|mode| serde_json::json!(mode).as_str().map(str::to_owned));
        let overrides = [("sslmode", mode), ("sslrootcert", ca_file), ("sslcert", cert_file), ("sslkey", key_file)];
        let target = self.url.as_deref().map(|url| libpq::target(url, overrides, &self.variables));
        target.transpose().map_err(|fault| Error::new(Code::InvalidConfig, format!("`storage.url`: {fault}")))
    }
}
