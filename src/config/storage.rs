//! The config keys under `storage`.

use crate::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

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
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tls {
    /// As libpq's `sslmode`. The default is the URL's; else `verify-full` if a file is named here, else `disable`.
    pub mode: Option<TlsMode>,
    /// A PEM file with the authority that signed the server's certificate.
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
            _ => return Ok(()),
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

    /// The URL with the keys under `tls` as its last parameters, which win.
    pub fn connection_string(&self) -> Option<String> {
        let (url, Tls { mode, ca_file, cert_file, key_file }) = (self.url.as_deref()?, &self.tls);
        let files = [("sslrootcert", ca_file), ("sslcert", cert_file), ("sslkey", key_file)];
        let implied = files.iter().any(|(_, file)| file.is_some()) && !url.contains("sslmode=");
        let mut parameters = form_urlencoded::Serializer::new(String::new());
        parameters.append_pair("uselibpqcompat", "true");
        if let Some(mode) = mode.or(implied.then_some(TlsMode::VerifyFull)) {
            parameters.append_pair("sslmode", serde_json::json!(mode).as_str()?);
        }
        parameters.extend_pairs(files.into_iter().filter_map(|(name, file)| Some((name, file.as_ref()?))));
        Some(format!("{url}{}{}", if url.contains('?') { '&' } else { '?' }, parameters.finish()))
    }
}
