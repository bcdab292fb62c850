//! How to secure a connection to PostgreSQL, from its URL, the keys under `storage.tls` and libpq's variables.

use serde::Serialize;
use std::collections::BTreeMap;

/// The parameters that are read here and not by the driver, each with the variable that stands in for it.
const PARAMETERS: [(&str, &str); 8] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("ssl", ""),
    ("uselibpqcompat", ""),
];

/// What of the server's certificate must be right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Nothing,
    Issuer,
    Name,
}

/// See js/postgres-connect.js.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    url: String,
    /// Whether each attempt uses TLS.
    attempts: Vec<bool>,
    check: Check,
    /// `None` for the system's authorities.
    ca_file: Option<String>,
    cert_file: Option<String>,
    key_file: Option<String>,
    negotiation: Option<String>,
    binding: String,
}

/// `overrides` win over the URL, and that over `variables`. No fault quotes the URL, which may hold a password.
pub fn target(
    url: &str,
    overrides: [(&str, Option<String>); 4],
    variables: &BTreeMap<String, String>,
) -> Result<Target, &'static str> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut given, mut kept) = (BTreeMap::new(), Vec::new());
    given.extend(PARAMETERS.iter().filter_map(|(name, variable)| Some((*name, variables.get(*variable)?.clone()))));
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = form_urlencoded::parse(pair.as_bytes()).next().unwrap_or_default();
        match PARAMETERS.iter().find(|(own, _)| *own == name) {
            Some((name, _)) => drop(given.insert(*name, value.into_owned())),
            None => kept.push(pair),
        }
    }
    given.extend(overrides.into_iter().filter_map(|(name, value)| Some((name, value?))));
    given.retain(|_, value| !value.is_empty());
    let get = |name: &str| given.get(name).map(String::as_str);
    let (trusts_system, is_direct) = (get("sslrootcert") == Some("system"), get("sslnegotiation") == Some("direct"));
    let ca_file = get("sslrootcert").filter(|_| !trusts_system).map(str::to_owned);
    let names_file = ["sslrootcert", "sslcert", "sslkey"].iter().any(|name| given.contains_key(name));
    let usual = match get("ssl") {
        Some("0" | "false") if !names_file => "disable",
        Some(_) => "verify-full",
        None if names_file || is_direct => "verify-full",
        None => "prefer",
    };
    let by_file = if ca_file.is_some() { Check::Issuer } else { Check::Nothing };
    let (mut attempts, check) = match get("sslmode").unwrap_or(usual) {
        "verify-full" => (vec![true], Check::Name),
        "disable" => (vec![false], Check::Nothing),
        _ if trusts_system => return Err("`sslrootcert=system` needs `sslmode=verify-full`"),
        "allow" => (vec![false, true], by_file),
        "prefer" => (vec![true, false], by_file),
        "require" | "no-verify" => (vec![true], by_file),
        "verify-ca" if ca_file.is_some() => (vec![true], Check::Issuer),
        "verify-ca" => return Err("`sslmode=verify-ca` needs `sslrootcert` or `storage.tls.caFile`"),
        _ => return Err("`sslmode` must be disable, allow, prefer, require, verify-ca or verify-full"),
    };
    let binding = get("channel_binding").unwrap_or("prefer");
    if !["disable", "prefer", "require"].contains(&binding) {
        return Err("`channel_binding` must be disable, prefer or require");
    }
    attempts.retain(|&uses_tls| uses_tls || !(binding == "require" || is_direct));
    if attempts.is_empty() {
        return Err("`channel_binding=require` and `sslnegotiation=direct` need TLS, which is disabled");
    }
    Ok(Target {
        url: if kept.is_empty() { base.to_owned() } else { format!("{base}?{}", kept.join("&")) },
        attempts,
        check,
        ca_file,
        cert_file: get("sslcert").map(str::to_owned),
        key_file: get("sslkey").map(str::to_owned),
        negotiation: get("sslnegotiation").map(str::to_owned),
        binding: binding.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str, mode: Option<&str>) -> Result<Target, &'static str> {
        let variables = BTreeMap::from_iter(mode.map(|mode| ("PGSSLMODE".to_owned(), mode.to_owned())));
        target(&format!("postgres://db.example/m?{query}"), Default::default(), &variables)
    }

    #[test]
    fn a_url_is_read_as_libpq_reads_it() {
        for (query, variable, attempts, check) in [
            ("", None, &[true, false][..], Check::Nothing),
            ("sslmode=allow", None, &[false, true], Check::Nothing),
            ("sslmode=require", Some("disable"), &[true], Check::Nothing),
            ("", Some("disable"), &[false], Check::Nothing),
            ("sslmode=require&sslrootcert=ca.pem", None, &[true], Check::Issuer),
            ("sslrootcert=system", None, &[true], Check::Name),
            ("channel_binding=require", None, &[true], Check::Nothing),
            ("ssl=true", None, &[true], Check::Name),
        ] {
            let target = read(query, variable).expect(query);
            assert_eq!((&target.attempts[..], target.check), (attempts, check), "{query}");
        }
    }

    #[test]
    fn other_parameters_are_left_to_the_driver() {
        let target = read("options=endpoint%3Dx&sslmode=require&application_name=a", None).expect("a target");
        assert_eq!(target.url, "postgres://db.example/m?options=endpoint%3Dx&application_name=a");
    }

    #[test]
    fn what_libpq_refuses_is_refused() {
        for (query, named) in [
            ("sslmode=requir", "`sslmode` must"),
            ("sslrootcert=system&sslmode=require", "verify-full"),
            ("sslmode=verify-ca", "caFile"),
            ("channel_binding=yes", "`channel_binding` must"),
            ("channel_binding=require&sslmode=disable", "need TLS"),
        ] {
            assert!(read(query, None).is_err_and(|fault| fault.contains(named)), "{query}");
        }
    }
}
