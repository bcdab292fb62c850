//! One result of a search.

use super::{origin::origin, signals::Signals};
use crate::model::{
    id::Id,
    records::{
        item::Item,
        memory::Memory,
        message::{Message, Role},
    },
    sorting::sort_by_key,
    time,
};
use language::{claim::Kind, cues::Cues, passages::sentences, terms::Term};
use serde_json::{Value, json};
use std::ops::Range;

/// What an entry says of a hit, where that is more than a quotation.
#[derive(Clone)]
pub struct Told {
    /// The id to show, if it is not the item's.
    pub id: Option<String>,
    pub remark: String,
    pub text: String,
}

/// How a hit matches its query.
#[derive(Clone, Default)]
pub struct Fit {
    /// The sum of its signals, less where it is outdated or a repeat.
    pub rank: f32,
    /// The query's terms that it has, each with its weight.
    pub words: Vec<(Term, f32)>,
    /// Those as a share of the whole query's weight.
    pub coverage: f32,
    /// The same together with the messages next to it, and the hits that it is linked to.
    pub coverage_around: f32,
    /// Its cosine with the query, on the English model's scale.
    pub closeness: Option<f32>,
    /// It is from the time that the query names.
    pub is_on_time: bool,
    /// It names an entity that one of the first hits names.
    pub is_linked: bool,
    /// It only acknowledges or restates the message that it answers.
    pub is_echo: bool,
    /// It is a rule or a limit for a situation that the query names.
    pub binds: bool,
}

/// The least score of a hit that is called for by a rule, whatever its chance. By judgement.
const CALLED_FOR: f64 = 0.5;
/// How much of a long text stands for it, in bytes.
const OPENING: usize = 1_000;

#[derive(Clone)]
pub struct Hit {
    pub item: Item,
    /// The bytes of the item's text that bear on the query.
    pub passage: Range<usize>,
    /// Bytes not to quote: they are outdated.
    pub omitted: Vec<Range<usize>>,
    /// The chance that it is of use, from 0 to 1.
    pub score: f64,
    pub fit: Fit,
    /// It is superseded, or a message that says something that is.
    pub outdated: bool,
    /// The message that it answers, if it is the assistant's.
    pub answers: Option<Id>,
    /// The hit on whose matter it is a later word.
    pub follows: Option<Id>,
    /// It is given even to a prompt that otherwise gets no block.
    pub is_called_for: bool,
    /// The given ids of the messages behind it.
    pub sources: Vec<String>,
    pub reasons: Vec<String>,
    /// What each signal added to its rank.
    pub signals: Signals,
    pub told: Option<Told>,
}

impl Hit {
    /// A hit that is there for `reason`, and not because it matched.
    pub fn given(item: Item, passage: Range<usize>, reason: &str) -> Self {
        Self {
            outdated: item.is_outdated(),
            item,
            passage,
            omitted: Vec::new(),
            score: 1.0,
            fit: Fit::default(),
            answers: None,
            follows: None,
            is_called_for: false,
            sources: Vec::new(),
            reasons: vec![reason.to_owned()],
            signals: Signals::default(),
            told: None,
        }
    }

    /// The same, for all of a memory.
    pub fn whole(memory: Memory, reason: &str) -> Self {
        let bytes = 0..memory.text.len();
        Self::given(Item::Memory(memory), bytes, reason)
    }

    /// The same, for the opening of any item.
    pub fn opening(item: Item, reason: &str) -> Self {
        let bytes = 0..item.text().floor_char_boundary(OPENING);
        Self::given(item, bytes, reason)
    }

    /// The same, for an entry in words of our own.
    pub fn told(item: Item, told: Told, sources: Vec<String>, reason: &str) -> Self {
        Self { told: Some(told), sources, outdated: false, ..Self::given(item, 0..0, reason) }
    }

    pub fn is_assistants(&self) -> bool {
        self.item.message().is_some_and(|message| message.role == Role::Assistant)
    }

    /// Whether it is a person's question and nothing more. That matches a like question best, and answers none.
    pub fn is_only_a_question(&self) -> bool {
        let asks = |said: &Message| said.role == Role::User && Cues(said.cues).has(Cues::ASKS);
        self.told.is_none() && self.item.message().is_some_and(asks) && sentences(self.item.text()).len() == 1
    }

    /// Whether it may bear on a request that does not ask for it.
    pub fn is_taste_or_limit(&self) -> bool {
        let kinds = [Kind::Preference, Kind::Constraint, Kind::Instruction, Kind::Style];
        self.item.memory().is_some_and(|memory| kinds.contains(&memory.kind))
    }

    /// To four places.
    pub fn rounded(self) -> Self {
        Self { score: (self.score * 1e4).round() / 1e4, ..self }
    }

    pub fn call_for(&mut self) {
        (self.score, self.is_called_for) = (self.score.max(CALLED_FOR), true);
    }

    /// Keeps at most the first `bytes` of the passage.
    pub fn shorten(&mut self, bytes: usize) {
        self.passage.end = self.item.text().floor_char_boundary(self.passage.end.min(self.passage.start + bytes));
    }

    /// The passage, with an ellipsis wherever text is left out.
    pub fn quote(&self) -> String {
        if let Some(told) = &self.told {
            return told.text.clone();
        }
        let (text, Range { mut start, end }) = (self.item.text(), self.passage.clone());
        let mut gaps = self.omitted.clone();
        sort_by_key(&mut gaps, |gap| gap.start);
        let mut quote = if start > 0 { "…".to_owned() } else { String::new() };
        for gap in gaps.iter().filter(|gap| gap.start < end && gap.end > self.passage.start) {
            let kept = &text[start..gap.start.max(start)];
            if kept.contains(char::is_alphanumeric) {
                quote.push_str(kept);
            }
            if !quote.ends_with('…') {
                quote.push('…');
            }
            start = start.max(gap.end.min(end));
        }
        quote.push_str(&text[start..end]);
        if end < text.len() && !quote.ends_with('…') {
            quote.push('…');
        }
        quote
    }

    pub fn to_json(&self) -> Value {
        let signals = self
            .signals
            .iter()
            .filter(|(_, value)| *value != 0.0)
            .map(|(signal, value)| (signal.name, (f64::from(value) * 1e3).round() / 1e3));
        json!({
            "id": self.item.id(),
            "text": self.quote(),
            "score": self.score,
            "time": time::iso(self.item.time()),
            "sources": self.sources,
            "origin": origin(&self.item),
            "outdated": self.outdated,
            "reasons": self.reasons,
            "signals": signals.collect::<Value>(),
        })
    }
}
