//! The one pass over the text, which hands each trigger to its check.

use crate::{
    account, armor, auth, codes, command,
    finding::{Finding, MARKER_OPENING, marker_len},
    header, labelled, login, number, provider, router, share,
    trigger::Triggers,
    url, wifi,
    words::{ACCOUNT_LABELS, LOGGING_IN},
};
use std::{ops::Range, sync::LazyLock};

/// Looks at the text around a trigger.
#[derive(Clone, Copy)]
enum Check {
    One(fn(&str, Range<usize>) -> Option<Finding>),
    Many(fn(&str, Range<usize>) -> Vec<Finding>),
}

const CHECKS: usize = 21;

/// Each check, with the strings that trigger it.
fn checks() -> [(Check, Vec<&'static str>); CHECKS] {
    use Check::{Many, One};
    [
        (One(labelled::find), labelled::triggers().collect()),
        (One(header::credentials), header::SCHEMES.to_vec()),
        (One(header::cookies), vec!["cookie:"]),
        (Many(command::find), command::triggers().collect()),
        (One(command::in_place), command::placing().collect()),
        (One(command::piped), vec!["echo "]),
        (One(account::in_arguments), account::list_openings().collect()),
        (One(account::in_sentence), ACCOUNT_LABELS.to_vec()),
        (One(account::before_host), vec!["@"]),
        (One(account::in_pgpass), account::PGPASS_PORTS.to_vec()),
        (One(auth::find), auth::TRIGGERS.to_vec()),
        (One(share::find), share::TRIGGERS.to_vec()),
        (One(router::find), router::TRIGGERS.to_vec()),
        (One(wifi::find), wifi::TRIGGERS.to_vec()),
        (One(login::find), LOGGING_IN.iter().collect()),
        (Many(codes::find), codes::triggers().collect()),
        (One(url::find), url::TRIGGERS.to_vec()),
        (One(number::find), number::TRIGGERS.iter().collect()),
        (One(provider::prefixed), provider::triggers().collect()),
        (One(provider::telegram), vec![":AA"]),
        (One(armor::find), armor::TRIGGERS.to_vec()),
    ]
}

#[derive(Clone, Copy)]
enum Action {
    Run(usize, Check),
    /// The kind in a marker is no label.
    SkipMarker,
}

static TRIGGERS: LazyLock<Triggers<Action>> = LazyLock::new(|| {
    let mut entries = vec![(MARKER_OPENING, Action::SkipMarker)];
    for (number, (check, strings)) in checks().into_iter().enumerate() {
        entries.extend(strings.into_iter().map(|string| (string, Action::Run(number, check))));
    }
    Triggers::new(entries)
});

/// What the built-in rules find. Findings of different checks may overlap.
pub fn scan(text: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    // A check skips what it has found itself, but not what others have: it may reach further than they did.
    let mut resume = [0; CHECKS];
    TRIGGERS.find(text, |trigger, action| match action {
        Action::SkipMarker => {
            let end = trigger.start + marker_len(&text[trigger.start..]).unwrap_or(0);
            resume = resume.map(|at| at.max(end));
        }
        Action::Run(number, _) if trigger.start < resume[number] => {}
        Action::Run(number, check) => {
            let known = findings.len();
            match check {
                Check::One(find) => findings.extend(find(text, trigger)),
                Check::Many(find) => findings.extend(find(text, trigger)),
            }
            resume[number] = findings[known..].iter().fold(resume[number], |at, found| at.max(found.range.end));
        }
    });
    provider::find_dotted(text, &mut findings);
    findings
}
