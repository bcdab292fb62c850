//! From ranked candidates to hits: which are related at all, and how each one fits.

use super::{
    Hit,
    candidates::Keywords,
    hit::Fit,
    intent::Intent,
    quoting::widened,
    reasons::reasons,
    repeats::is_echo,
    score::{Candidate, timeliness},
    signals::Signal,
    situations,
    sources::add_sources,
    tuning::{CLOSE_WITHOUT_WORDS, SUPPORT, UNRELATED},
};
use crate::{
    Result,
    model::{id::Id, records::item::Item, scope::ScopeId, sorting::sort_by_key},
    store::Db,
};
use language::terms::Token;
use std::collections::HashMap;

/// So many are weighed against each other however few are asked for, so that a chance does not depend on the limit.
pub const WEIGHED: usize = 40;

pub struct Winners<'a> {
    pub intent: &'a Intent,
    pub keywords: &'a Keywords,
    /// Best first.
    pub candidates: &'a [Candidate],
    /// The cosine that counts as no closeness at all.
    pub floor: f32,
}

impl Winners<'_> {
    fn closeness(&self, candidate: &Candidate) -> Option<f32> {
        candidate.cosine.map(|cosine| (cosine - self.floor) / (1.0 - self.floor))
    }

    /// A question may be answered by a neighbour, or in other words. A few bare words are meant more literally, and a
    /// name quite so.
    fn is_related(&self, candidate: &Candidate) -> bool {
        let signal = |signal: Signal| candidate.signals.get(signal);
        // One digit or letter of a longer query is in a great many texts.
        let tells = |token: &Token| token.word.len() > 1 || self.intent.tokens.len() == 1;
        let mut words = self.intent.tokens.iter().zip(&candidate.shares);
        if words.any(|((token, _), share)| *share > 0.0 && tells(token)) || signal(Signal::Date) > SUPPORT {
            return true;
        }
        if self.intent.is_bare_search() {
            let is_name = || self.intent.is_capitalised && self.keywords.terms.iter().all(|term| term.known);
            return self.closeness(candidate) >= Some(CLOSE_WITHOUT_WORDS) && !is_name();
        }
        signal(Signal::Nearby) > 0.0 || signal(Signal::Reply) > SUPPORT || self.closeness(candidate) > Some(UNRELATED)
    }

    fn binds(&self, candidate: &Candidate) -> bool {
        situations::calls_for(self.intent, self.keywords, candidate, self.closeness(candidate))
    }

    fn hit(&self, candidate: &Candidate, item: Item) -> Hit {
        let (keywords, passage) = (self.keywords, &candidate.entry.passage);
        let asked = candidate.answers.and_then(|id| self.candidates.iter().find(|other| other.id() == id));
        let words = keywords.terms.iter().zip(&candidate.shares).filter(|(_, share)| **share > 0.0);
        let fit = Fit {
            rank: candidate.score,
            words: words.map(|(term, share)| (term.term, share * term.weight)).collect(),
            coverage: keywords.coverage(&candidate.shares),
            coverage_around: keywords.coverage(&candidate.shares_around),
            closeness: self.closeness(candidate),
            is_on_time: timeliness(self.intent, &candidate.entry) >= 1.0,
            is_linked: !candidate.linked.is_empty(),
            is_echo: is_echo(item.text(), candidate, asked),
            binds: self.binds(candidate),
        };
        Hit {
            score: 0.0,
            answers: candidate.answers,
            outdated: candidate.outdated || item.is_outdated(),
            reasons: reasons(candidate, &item, &fit, self.intent),
            signals: candidate.signals,
            fit,
            ..Hit::given(item.clone(), widened(item.text(), passage.first_byte..passage.end_byte), "")
        }
    }

    /// Loads the best `count` that `wanted` lets through. The rules and limits that are called for are among them.
    pub async fn load(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        count: usize,
        wanted: impl Fn(&Item) -> bool,
    ) -> Result<Vec<Hit>> {
        let mut related = Vec::from_iter(self.candidates.iter().filter(|c| self.is_related(c) || self.binds(c)));
        if let Some(last) = related.get_mut(count - situations::MOST..) {
            sort_by_key(last, |candidate| !self.binds(candidate));
        }
        let mut hits = Vec::new();
        for page in related.chunks(count) {
            let items = db.items(scopes, &Vec::from_iter(page.iter().map(|candidate| candidate.id()))).await?;
            let items = items.into_iter().map(|item| item.at(self.intent.now)).filter(&wanted);
            let mut items: HashMap<Id, Item> = items.map(|item| (item.id(), item)).collect();
            hits.extend(page.iter().filter_map(|candidate| Some(self.hit(candidate, items.remove(&candidate.id())?))));
            if hits.len() >= count {
                break;
            }
        }
        hits.truncate(count);
        add_sources(db, &mut hits).await.map(|()| hits)
    }
}
