//! The one pass over the text, which hands each trigger to its check.

use crate::{
    account, armor, command,
    finding::{Finding, MARKER_OPENING, marker_len},
    header, labelled, number, provider,
    trigger::Triggers,
    url,
    words::ACCOUNT_LABELS,
};
use std::{ops::Range, sync::LazyLock};

/// Looks at the text around a trigger.
type Check = fn(&str, Range<usize>) -> Option<Finding>;

const CHECKS: usize = 15;

/// Each check, with the strings that trigger it.
fn checks() -> [(Check, Vec<&'static str>); CHECKS] {
    [
        (labelled::find, labelled::triggers().collect()),
        (header::credentials, header::SCHEMES.to_vec()),
        (header::cookies, vec!["cookie:"]),
        (command::find, command::triggers().collect()),
        (command::in_place, command::placing().collect()),
        (command::piped, vec!["echo "]),
        (account::in_arguments, account::list_openings().collect()),
        (account::in_sentence, ACCOUNT_LABELS.to_vec()),
        (account::before_host, vec!["@"]),
        (account::in_pgpass, account::PGPASS_PORTS.to_vec()),
        (url::find, url::TRIGGERS.to_vec()),
        (number::find, number::TRIGGERS.iter().collect()),
        (provider::prefixed, provider::triggers().collect()),
        (provider::telegram, vec![":AA"]),
        (armor::find, armor::TRIGGERS.to_vec()),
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
        Action::Run(number, check) => {
            if trigger.start >= resume[number]
                && let Some(finding) = check(text, trigger)
            {
                resume[number] = finding.range.end;
                findings.push(finding);
            }
        }
    });
    provider::find_dotted(text, &mut findings);
    findings
}
