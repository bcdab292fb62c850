//! Finding the store and its config as OpenClaw would, without starting OpenClaw.

use super::{Invocation, grammar::Common};
use crate::{Code, Error, Result, model::ports::Files};
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// No config comes near this size.
const CONFIG_BYTES: usize = 4_000_000;

#[derive(Deserialize)]
pub struct Machine {
    cwd: String,
    home: String,
    env: BTreeMap<String, String>,
}

impl Machine {
    fn variable(&self, name: &str) -> Option<&str> {
        self.env.get(name).map(|value| value.trim()).filter(|value| !["", "undefined", "null"].contains(value))
    }

    /// OpenClaw marks every process that it starts.
    pub fn is_under_host(&self) -> bool {
        ["OPENCLAW_CLI", "OPENCLAW_MCP_TOKEN"].iter().any(|name| self.variable(name).is_some())
    }

    /// An absolute path with forward slashes, which Windows takes too.
    fn path(&self, path: &str) -> String {
        let windows = !self.cwd.starts_with('/');
        let slashed = |path: &str| if windows { path.replace('\\', "/") } else { path.to_owned() };
        let path = slashed(path);
        let whole = match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')) {
            Some(rest) => slashed(&self.home) + rest,
            None if path.starts_with('/') || (windows && path.get(1..2) == Some(":")) => path,
            None => format!("{}/{path}", slashed(&self.cwd)),
        };
        format!("{whole}/").replace("/./", "/").trim_end_matches('/').to_owned()
    }

    fn state_dir(&self) -> String {
        let profile = self.variable("OPENCLAW_PROFILE").filter(|name| !name.eq_ignore_ascii_case("default"));
        let home = self.variable("OPENCLAW_HOME").unwrap_or("~");
        let usual = format!("{home}/.openclaw{}", profile.map(|name| format!("-{name}")).unwrap_or_default());
        self.path(self.variable("OPENCLAW_STATE_DIR").unwrap_or(&usual))
    }

    /// Fills in `${NAME}` and references to secrets in the environment. What it cannot fill in stays.
    fn resolve(&self, value: &mut Value, reference: &Regex) {
        if let Some(secret) = value["id"].as_str().filter(|_| value["source"] == "env").and_then(|id| self.variable(id))
        {
            *value = secret.into();
            return;
        }
        match value {
            Value::String(text) => {
                let filled = |found: &Captures| self.variable(&found[1]).unwrap_or(&found[0]).to_owned();
                *text = reference.replace_all(text, filled).into_owned();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.resolve(item, reference)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.resolve(field, reference)),
            _ => {}
        }
    }

    fn read_config(&self, path: &str, files: &dyn Files) -> Result<Value> {
        let invalid = |cause: String| Error::new(Code::InvalidConfig, format!("{path}: {cause}"));
        let bytes = files.read(path, 0, CONFIG_BYTES).map_err(|error| invalid(error.message))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        // The parser's own message would quote the file, which holds keys.
        let unreadable = |error: json5::Error| {
            invalid(error.position().map_or("it is not JSON".to_owned(), |at| format!("it is not JSON, at {at}")))
        };
        let mut config = json5::from_str(&text).map_err(unreadable)?;
        self.resolve(&mut config, &Regex::new(r"\$\{([A-Z_][A-Z0-9_]*)\}").map_err(Error::internal)?);
        Ok(config)
    }

    /// What the plugin would be set up with.
    fn host_setup(&self, files: &dyn Files) -> Result<Value> {
        let usual = format!("{}/openclaw.json", self.state_dir());
        let path = self.path(self.variable("OPENCLAW_CONFIG_PATH").unwrap_or(&usual));
        let whole = if files.stat(&path)?.is_some() { self.read_config(&path, files)? } else { Value::Null };
        let entry = &whole["plugins"]["entries"]["keepsake"];
        let way = [&whole["plugins"], &whole["plugins"]["entries"], entry, &entry["config"]];
        if way.into_iter().chain(entry.is_null().then_some(&whole)).any(|part| !part["$include"].is_null()) {
            let message = format!("{path} includes other files; run `openclaw keepsake` instead, or pass --config");
            return Err(Error::new(Code::InvalidConfig, message));
        }
        let host = json!({
            "hooks": entry["hooks"],
            "zone": whole["agents"]["defaults"]["userTimezone"],
            "identityLinks": whole["session"]["identityLinks"],
        });
        Ok(json!({ "config": entry["config"], "host": (!entry.is_null()).then_some(host) }))
    }
}

/// Unless the command `creates` a store, a folder that was named must exist: it may be a typing mistake.
pub fn setup(invocation: &Invocation, common: &Common, creates: bool, files: &dyn Files) -> Result<Value> {
    let Invocation { machine, hosted, .. } = invocation;
    let usual = match hosted.as_ref().and_then(|setup| setup["dir"].as_str()) {
        Some(dir) => machine.path(dir),
        None => format!("{}/keepsake", machine.state_dir()),
    };
    let dir = common.dir.as_deref().map_or(usual.clone(), |dir| machine.path(dir));
    match files.stat(&dir)? {
        Some(found) if !found.folder => return Err(Error::input(format!("--dir takes a folder, and {dir} is a file"))),
        None if dir != usual && !creates => {
            return Err(Error::new(Code::NotFound, format!("there is no folder {dir}")));
        }
        _ => {}
    }
    let mut setup = match (&common.config, hosted) {
        (Some(file), _) => json!({ "config": machine.read_config(&machine.path(file), files)? }),
        // The host's config would tie another store to the host's account and database.
        _ if dir != usual => json!({}),
        (_, Some(setup)) => setup.clone(),
        _ => machine.host_setup(files)?,
    };
    setup["commandLine"] = if hosted.is_some() && !setup["host"].is_null() { "hosted" } else { "standalone" }.into();
    (setup["dir"], setup["hasLanguageModel"]) = (dir.into(), false.into());
    Ok(setup)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state_dir(cwd: &str, home: &str, env: &[(&str, &str)]) -> String {
        let env = env.iter().map(|(name, value)| (format!("OPENCLAW_{name}"), (*value).to_owned())).collect();
        Machine { cwd: cwd.to_owned(), home: home.to_owned(), env }.state_dir()
    }

    #[test]
    fn the_state_folder_follows_the_hosts_variables() {
        assert_eq!(state_dir("/a", "/h", &[("HOME", " ")]), "/h/.openclaw");
        assert_eq!(state_dir("/a", "/h", &[("HOME", "~/svc"), ("PROFILE", "dev")]), "/h/svc/.openclaw-dev");
        assert_eq!(state_dir("/a", "/h", &[("STATE_DIR", "./state/"), ("PROFILE", "dev")]), "/a/state");
        assert_eq!(state_dir(r"C:\a", r"C:\Users\x", &[]), "C:/Users/x/.openclaw");
        assert_eq!(state_dir(r"C:\a", r"C:\Users\x", &[("STATE_DIR", r"D:\oc")]), "D:/oc");
    }
}
