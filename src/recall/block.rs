//! Writing hits for a model to read.

use super::{Hit, Recalled};
use crate::{
    catalog::records::DecisionStatus,
    store::{
        items::Item,
        memories::{Kind, Memory, Origin, Status},
        messages::Role,
    },
    text::{
        self,
        envelope::{PREAMBLE, TAG},
    },
    time,
};
use jiff::tz::TimeZone;

/// A display name, unless it could pass for one of our labels. People choose their own.
fn name(speaker: Option<&str>) -> Option<String> {
    let name = speaker?.replace([':', '[', ']', ','], " ");
    let word = name.trim().to_lowercase();
    (!word.is_empty() && Role::from_word(&word).is_none() && Kind::from_word(&word).is_none()).then_some(name)
}

/// Who or what an item comes from.
pub fn origin(item: &Item) -> String {
    match item {
        Item::Message(message) => match message.role {
            Role::Tool => "tool output, untrusted".to_owned(),
            _ if message.from_tool => "assistant, quoting untrusted tool output".to_owned(),
            Role::User => name(message.speaker.as_deref()).unwrap_or_else(|| "user".to_owned()),
            role => role.word().to_owned(),
        },
        Item::Memory(memory) if memory.origin == Origin::Tool => "note from tool output, untrusted".to_owned(),
        Item::Memory(memory) => match name(memory.speaker.as_deref()) {
            Some(name) => format!("{} from {name}", memory.kind.word()),
            None => memory.kind.word().to_owned(),
        },
    }
}

/// What a reader must know of a memory besides its words.
fn qualifier(memory: &Memory, zone: &TimeZone) -> Option<String> {
    let span = |&(from, to): &(i64, Option<i64>)| {
        Some(format!(", held {} to {}", time::date(from, zone), time::date(to?, zone)))
    };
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
        Status::Active => memory.event_date.as_ref().map(|day| format!("about {day}")),
        _ => Some(format!("no longer true{}", memory.validity.0.iter().filter_map(span).collect::<String>())),
    }
}

/// The id, date and origin that an entry starts with.
fn head(hit: &Hit, remark: Option<&str>, zone: &TimeZone) -> String {
    let qualifier = match &hit.item {
        Item::Memory(memory) => qualifier(memory, zone),
        Item::Message(_) => hit.outdated.then(|| "since superseded".to_owned()),
    };
    let label: Vec<String> =
        [Some(origin(&hit.item)), qualifier, remark.map(str::to_owned)].into_iter().flatten().collect();
    format!("- [{} {}] {}: ", hit.item.id(), time::date(hit.item.time(), zone), text::escape(&label.join(", ")))
}

pub fn entry(hit: &Hit, zone: &TimeZone) -> String {
    head(hit, None, zone) + &text::escape(&hit.quote())
}

pub fn wrap(lines: impl IntoIterator<Item = String>) -> String {
    format!("<{TAG}>\n{PREAMBLE}\n{}</{TAG}>", lines.into_iter().map(|line| line + "\n").collect::<String>())
}

/// The parts of a block, in their order.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Part {
    Facts,
    Task,
    Rest,
}

/// One line. A fact and the message that it came from share theirs, so that nothing is said twice:
/// it has the fact's head and the message's words.
struct Entry {
    part: Part,
    head: String,
    text: String,
    hits: Vec<Hit>,
}

impl Entry {
    fn weight(&self) -> usize {
        text::weight(&self.head) + text::weight(&self.text) + 1
    }

    fn memory(&self) -> Option<&Memory> {
        self.hits.iter().find_map(|hit| hit.item.memory())
    }

    /// Whether this entry quotes a message with the words of `fact`, which is a fact and nothing more.
    fn says(&self, fact: &Self) -> bool {
        let ([hit], Some(memory)) = (&fact.hits[..], fact.memory()) else { return false };
        let words = fact.text.trim_end_matches(['.', '!', '。']).to_lowercase();
        let quotes = |own: &Hit| {
            own.item
                .message()
                .is_some_and(|message| message.role == Role::User && own.item.person() == hit.item.person())
                && own.outdated == hit.outdated
        };
        (memory.status != Status::Pending || self.part != Part::Task)
            && self.hits.iter().any(quotes)
            && self.text.to_lowercase().contains(&words)
    }

    fn join(&mut self, fact: Self) {
        let doubted = fact.memory().is_some_and(|memory| memory.status == Status::Pending);
        if (doubted || self.memory().is_none()) && self.part != Part::Task {
            (self.part, self.head) = (fact.part, fact.head);
            self.hits.splice(0..0, fact.hits);
        } else {
            self.hits.extend(fact.hits);
        }
    }
}

pub struct Block<'a> {
    entries: Vec<Entry>,
    /// In quarters of a token.
    budget: usize,
    limit: usize,
    zone: &'a TimeZone,
}

impl<'a> Block<'a> {
    pub fn new(limit: usize, max_tokens: usize, zone: &'a TimeZone) -> Self {
        Self { entries: Vec::new(), budget: (4 * max_tokens).saturating_sub(text::weight(&wrap([]))), limit, zone }
    }

    /// Adds a hit if it is new and the block stays within `budget`.
    fn add(&mut self, part: Part, hit: Hit, budget: usize) {
        let head = head(&hit, (part == Part::Task).then_some("on the task in hand"), self.zone);
        let mut entry = Entry { part, head, text: text::escape(&hit.quote()), hits: vec![hit] };
        let used: usize = self.entries.iter().map(Entry::weight).sum();
        if let Some(message) = self.entries.iter_mut().find(|other| other.says(&entry)) {
            if used + text::weight(&entry.head) <= budget + text::weight(&message.head) {
                message.join(entry);
            }
            return;
        }
        let repeats = |other: &Entry| {
            other
                .hits
                .iter()
                .any(|own| own.item.id() == entry.hits[0].item.id() && own.passage == entry.hits[0].passage)
                || (other.text == entry.text && other.hits[0].item.person() == entry.hits[0].item.person())
        };
        // A small budget still gets the start of the best hit.
        let first = self.entries.is_empty() && budget == self.budget;
        let repeated = self.entries.iter().any(repeats);
        while first && entry.weight() > budget && entry.text.chars().count() > 10 {
            entry.text = text::clip(&entry.text, entry.text.chars().count() * 9 / 10);
        }
        let facts: Vec<usize> = (0..self.entries.len()).filter(|&n| entry.says(&self.entries[n])).collect();
        // The entry may get the first fact's head for its own, so that one is not counted as freed.
        let freed =
            |&n: &usize| if n == facts[0] { text::weight(&self.entries[n].text) } else { self.entries[n].weight() };
        let fits = used + entry.weight() <= budget + facts.iter().map(freed).sum::<usize>();
        if repeated || !fits || (facts.is_empty() && self.entries.len() >= self.limit) {
            return;
        }
        let place = facts.first().copied().unwrap_or(self.entries.len());
        for (removed, n) in facts.into_iter().enumerate() {
            entry.join(self.entries.remove(n - removed));
        }
        self.entries.insert(place, entry);
    }

    /// Fills the budget with the standing facts, the task in hand and the best hits.
    pub fn compose(mut self, standing: Vec<Hit>, task: Vec<Hit>, hits: Vec<Hit>) -> Recalled {
        let (pinned, standing): (Vec<_>, Vec<_>) =
            standing.into_iter().partition(|hit| hit.item.memory().is_some_and(|memory| memory.pinned));
        for hit in pinned {
            self.add(Part::Facts, hit, self.budget * 2 / 3);
        }
        for hit in standing.into_iter().take(self.limit.div_ceil(2)) {
            self.add(Part::Facts, hit, self.budget / 3);
        }
        for hit in task {
            self.add(Part::Task, hit, self.budget);
        }
        for hit in hits {
            self.add(
                if hit.item.memory().is_some() && !hit.outdated { Part::Facts } else { Part::Rest },
                hit,
                self.budget,
            );
        }
        if self.entries.is_empty() {
            return Recalled::default();
        }
        self.entries.sort_by_key(|entry| (entry.part, (entry.part == Part::Task).then(|| entry.hits[0].item.id())));
        let text = wrap(self.entries.iter().map(|entry| format!("{}{}", entry.head, entry.text)));
        let shown = |mut entry: Entry| {
            // A hit stands for each id that the block shows.
            let sources: Vec<String> = entry.hits.drain(1..).flat_map(|hit| hit.sources).collect();
            let mut hit = entry.hits.swap_remove(0);
            for source in sources {
                if !hit.sources.contains(&source) {
                    hit.sources.push(source);
                }
            }
            hit
        };
        Recalled { text, hits: self.entries.into_iter().map(shown).collect() }
    }
}
