//! What of a message is stored: its parts, screened, unless they are noise or an echo of recall.

use super::{Remember, Said, admitted::Admitted, categories};
use crate::model::{
    authorship::{self, Split},
    envelope, limits,
    records::message::Role,
    scope::{Scope, Skip},
    screened::Screened,
    time,
};
use language::{
    classes,
    terms::{Term, is_dense, terms},
};
use std::collections::HashSet;

impl Remember {
    /// What to store for a message, or why there is nothing.
    pub(super) fn admit(&self, scope: &Scope, session: &str, said: &Said) -> std::result::Result<Admitted, Skip> {
        limits::MESSAGE.check(said.text.len()).map_err(|_| Skip::TooLarge)?;
        let Split { own, foreign, recalled } = match said.role {
            Role::User => authorship::split(&said.text),
            _ => envelope::unwrap(&said.text).into(),
        };
        if !recalled.is_empty() {
            self.note_recalled(scope, session, &recalled);
        }
        let foreign = Vec::from_iter(foreign.iter().filter_map(|part| self.wanted(&part.headed(), said).ok()));
        match self.admit_own(scope, session, said, own) {
            Err(skip) if foreign.is_empty() || skip == Skip::Automatic => Err(skip),
            own => Ok(Admitted { own: own.unwrap_or_default(), foreign }),
        }
    }

    fn admit_own(
        &self,
        scope: &Scope,
        session: &str,
        said: &Said,
        text: String,
    ) -> std::result::Result<Screened, Skip> {
        match said.role {
            _ if text.is_empty() => Err(Skip::Empty),
            Role::User if envelope::is_host_prompt(&text) => Err(Skip::Automatic),
            Role::Assistant if envelope::is_silence(&text) => Err(Skip::Empty),
            Role::Assistant if self.echoes_recall(scope, session, &text) => Err(Skip::Echo),
            Role::System | Role::Tool => Ok(Screened::new(&self.screen, &text)),
            _ if self.is_noise(&text) => Err(Skip::Noise),
            _ => self.wanted(&text, said),
        }
    }

    /// `text`, screened and without the categories that are off.
    fn wanted(&self, text: &str, said: &Said) -> std::result::Result<Screened, Skip> {
        let (wanted, day) = (&self.settings.config.auto_capture.categories, time::date(said.time, &self.settings.zone));
        let whole = Screened::new(&self.screen, text);
        let text = whole.reworded(categories::wanted_part(wanted, whole.to_string(), day));
        if text.is_empty() { Err(Skip::Category) } else { Ok(text) }
    }

    fn is_noise(&self, text: &str) -> bool {
        let least = self.settings.config.saliency.min_content_length;
        // A Chinese, Japanese or Korean character says about as much as four letters.
        let length = || text.chars().map(|c| if is_dense(c) { 4 } else { 1 }).sum::<usize>() as f64;
        (least > 0.0 && length() < least) || self.settings.noise.compiled.iter().any(|pattern| pattern.is_match(text))
    }

    /// Keeps what a session was last given from memory, to know an echo of it.
    pub fn note_recalled(&self, scope: &Scope, session: &str, block: &str) {
        self.recalled.borrow_mut().put((scope.clone(), session.to_owned()), terms(block).into_iter().collect());
    }

    /// Whether an answer has no word but those that recall gave it. Stored, it would crowd out its own source.
    pub(super) fn echoes_recall(&self, scope: &Scope, session: &str, answer: &str) -> bool {
        let mut recalled = self.recalled.borrow_mut();
        let Some(given) = recalled.get(&(scope.clone(), session.to_owned())) else { return false };
        let own: HashSet<Term> =
            terms(answer).into_iter().filter(|term| !classes::ECHO_FRAMING.contains(*term)).collect();
        own.len() >= 2 && own.is_subset(given)
    }
}
