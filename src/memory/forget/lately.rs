//! A chat goes on speaking of what was just forgotten: "Done, I have forgotten that…". None of that is stored.
//!
//! The words are kept in this process's memory alone. Another process knows only that there was a forgetting.

use super::{
    Forget,
    copies::voice,
    erasure::Erasure,
    gist::{Gist, Voice},
    saying::all_words,
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::message::{Role, ToolCall},
        scope::ScopeId,
        screened::Screened,
        time::{DAY, HOUR},
    },
    store::Db,
};
use language::{
    clauses::{closing_up, without},
    forgetting::{asks_to_forget, reports_forgetting},
    passages::sentences,
    statement::is_negated,
};
use std::collections::VecDeque;

/// The key of the state that holds when a scope last forgot something.
const LAST: &str = "last-forgetting";
/// So many statements are kept, and so many of one forgetting.
const KEPT: usize = 200;
const KEPT_OF_ONE: usize = 50;

#[derive(Default)]
pub struct Lately {
    gists: VecDeque<(ScopeId, Millis, Gist)>,
    /// The texts that have yet to be taken out of the files that cannot be opened.
    texts: Vec<String>,
}

impl Forget {
    /// Notes what a person has had erased just now.
    pub async fn keep_in_mind(&self, db: Db<'_>, erasure: &Erasure) -> Result<()> {
        let now = self.clock.now();
        db.set_state(erasure.scope, LAST, now).await?;
        let Lately { gists, texts } = &mut *self.lately.borrow_mut();
        gists.extend(erasure.gists.all.iter().take(KEPT_OF_ONE).map(|gist| (erasure.scope, now, gist.clone())));
        gists.drain(..gists.len().saturating_sub(KEPT));
        if self.settings.has_store_file() {
            for text in erasure.parts.values().map(|part| part.text()) {
                texts.extend(
                    text.split(" … ").flat_map(|text| sentences(text).into_iter().map(|bytes| text[bytes].to_owned())),
                );
            }
            texts.extend(
                erasure
                    .gists
                    .all
                    .iter()
                    .map(Gist::core)
                    .filter(|core| core.len() == 1)
                    .map(|core| core[0].word.clone()),
            );
        }
        Ok(())
    }

    pub fn has_erased_texts(&self) -> bool {
        !self.lately.borrow().texts.is_empty()
    }

    /// What has been erased since this was last asked.
    pub fn take_erased_texts(&self) -> Vec<String> {
        std::mem::take(&mut self.lately.borrow_mut().texts)
    }

    /// Whether `sentence` gives away what was forgotten lately. A person who says it anew wants it known again.
    fn repeats(&self, scope: ScopeId, role: Role, sentence: &str) -> bool {
        let (gists, words, mut is_told) = (&mut self.lately.borrow_mut().gists, all_words(sentence), false);
        let speaks_of_forgetting = |gist: &Gist| match role {
            // "Do not forget that I row" says it anew.
            Role::User => asks_to_forget(sentence) && is_negated(sentence) == gist.is_negated(),
            _ => reports_forgetting(sentence),
        };
        gists.retain(|(own, _, gist)| {
            if *own != scope || !gist.main.iter().any(|word| words.contains(&word.term)) {
                return true;
            }
            let is_on_it = gist.has_core_in(&words) && speaks_of_forgetting(gist);
            let tells = is_on_it || gist.is_told_in(sentence, voice(role));
            let is_anew = tells && role == Role::User && !is_on_it;
            is_told |= tells && !is_anew;
            !is_anew
        });
        is_told
    }

    fn has_lately(&self, scope: ScopeId) -> bool {
        let gists = &mut self.lately.borrow_mut().gists;
        gists.retain(|(_, at, _)| self.clock.now() - at < DAY);
        gists.iter().any(|(own, ..)| *own == scope)
    }

    /// The text of a new message, without the sentences that give away what was forgotten lately.
    pub async fn without_forgotten(&self, db: Db<'_>, scope: ScopeId, role: Role, text: Screened) -> Result<Screened> {
        let reports = role == Role::Assistant && reports_forgetting(&text);
        let reports = reports && db.state(scope, LAST).await?.is_some_and(|last| self.clock.now() - last < HOUR);
        let has_lately = self.has_lately(scope);
        if !reports && !has_lately {
            return Ok(text);
        }
        let mut told = sentences(&text);
        told.retain(|bytes| {
            let sentence = &text[bytes.clone()];
            (reports && reports_forgetting(sentence)) || (has_lately && self.repeats(scope, role, sentence))
        });
        Ok(text.reworded(without(&text, &closing_up(&text, told))))
    }

    /// `calls`, of which those that name what was forgotten lately have no arguments.
    pub fn without_forgotten_arguments(&self, scope: ScopeId, mut calls: Vec<ToolCall>) -> Vec<ToolCall> {
        let lately = self.lately.borrow();
        for call in calls.iter_mut().filter(|_| !lately.gists.is_empty()) {
            let arguments = call.arguments.to_string();
            let tells = |(own, _, gist): &(ScopeId, Millis, Gist)| {
                *own == scope && (call.name == "memory_forget" || gist.is_told_in(&arguments, Voice::Data))
            };
            if lately.gists.iter().any(tells) {
                call.arguments = serde_json::json!({});
            }
        }
        calls
    }
}
