//! Writing hits for a model to read.

pub use super::origin::origin;
use super::{Hit, origin::name};
use crate::model::{
    envelope::{PREAMBLE, TAG},
    id::Id,
    records::{
        detail::DecisionStatus,
        item::Item,
        memory::{Memory, Span, Status},
        plan::State,
    },
    time,
};
use jiff::tz::TimeZone;
use language::{cues::Cues, text};

/// What a reader must know of a memory besides its words.
fn qualifier(memory: &Memory, zone: &TimeZone) -> Option<String> {
    let span =
        |&Span { from, to }: &Span| Some(format!(", held {} to {}", time::date(from, zone), time::date(to?, zone)));
    let last_day = memory.expires_at.map(|end| time::date(end - 1, zone));
    match memory.status {
        Status::Pending => Some(
            "unconfirmed, in conflict with another entry (ask the user which is right, then call memory_resolve)"
                .to_owned(),
        ),
        Status::Active if memory.detail.is_some() => {
            let trial = (memory.decision_status() == DecisionStatus::Experimental).then(|| "experimental".to_owned());
            let project = memory.project.as_deref().and_then(|slug| name(Some(slug))).map(|slug| format!("in {slug}"));
            project.into_iter().chain(trial).reduce(|a, b| format!("{a}, {b}"))
        }
        Status::Active if let Some(plan) = memory.planned().filter(|plan| plan.state != State::Open) => {
            Some(plan.state.word().to_owned())
        }
        Status::Active => {
            last_day.map(|day| format!("until {day}")).or(memory.event_date.as_ref().map(|day| format!("about {day}")))
        }
        Status::Expired if last_day.is_some() => last_day.map(|day| format!("no longer true, held until {day}")),
        _ => Some(format!("no longer true{}", memory.validity.0.iter().filter_map(span).collect::<String>())),
    }
}

/// The id, date and origin that an entry starts with.
pub(super) fn head(hit: &Hit, remark: Option<&str>, zone: &TimeZone) -> String {
    let qualifier = match &hit.item {
        _ if let Some(told) = &hit.told => Some(told.remark.clone()).filter(|remark| !remark.is_empty()),
        Item::Memory(memory) => qualifier(memory, zone),
        Item::Message(message) if Cues(message.cues).has(Cues::IN_PLAY) && !hit.outdated => {
            Some("in a role play".to_owned())
        }
        Item::Message(_) => hit.outdated.then(|| "since superseded".to_owned()),
    };
    let label: Vec<String> =
        [Some(origin(&hit.item)), qualifier, remark.map(str::to_owned)].into_iter().flatten().collect();
    let id = hit.told.as_ref().and_then(|told| told.id.clone()).unwrap_or_else(|| hit.item.id().to_string());
    format!("- [{id} {}] {}: ", time::date(hit.item.time(), zone), text::escape(&label.join(", ")))
}

pub fn entry(hit: &Hit, zone: &TimeZone) -> String {
    head(hit, None, zone) + &text::escape(&hit.quote())
}

pub fn wrap(lines: impl IntoIterator<Item = String>) -> String {
    format!("<{TAG}>\n{PREAMBLE}\n{}</{TAG}>", lines.into_iter().map(|line| line + "\n").collect::<String>())
}

/// One entry of a block, and the hit that it stands for.
pub(super) struct Line {
    pub text: String,
    pub hit: Hit,
}

/// What goes before a prompt. It becomes text last of all.
#[derive(Default)]
pub struct Block {
    pub(super) questions: Vec<Line>,
    pub(super) lines: Vec<Line>,
    /// Says that a list has been cut, and where the rest is.
    pub(super) more: Option<String>,
}

/// How much of a fact a question quotes.
const QUESTION_CHARS: usize = 120;

impl Block {
    pub fn hits(&self) -> impl ExactSizeIterator<Item = &Hit> {
        self.lines.iter().map(|line| &line.hit)
    }

    /// All its entries, in order.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Line> {
        self.questions.iter().chain(&self.lines)
    }

    /// Empty if there is nothing to say.
    pub fn render(&self) -> String {
        if self.questions.is_empty() && self.lines.is_empty() {
            return String::new();
        }
        wrap(self.entries().map(|line| &line.text).chain(&self.more).cloned())
    }

    /// Puts a question for each of `facts` at its head, in place of their own entries. Its last entries make room.
    pub(super) fn ask_about(&mut self, facts: &[Memory], max_tokens: usize, zone: &TimeZone) {
        if facts.is_empty() {
            return;
        }
        let question = |fact: &Memory| {
            format!(
                "- [{} {}] newly saved, unconfirmed (ask the user whether to keep it, then call memory_resolve or memory_forget): {}",
                Id::Memory(fact.id),
                time::date(fact.last_seen, zone),
                text::escape(&text::clip(&fact.text, QUESTION_CHARS))
            )
        };
        let line = |fact: &Memory| Line { text: question(fact), hit: Hit::whole(fact.clone(), "awaits confirmation") };
        self.questions = facts.iter().map(line).collect();
        self.lines.retain(|line| facts.iter().all(|fact| Id::Memory(fact.id) != line.hit.item.id()));
        while !self.lines.is_empty() && text::weight(&self.render()) > 4 * max_tokens {
            self.lines.pop();
        }
    }
}
