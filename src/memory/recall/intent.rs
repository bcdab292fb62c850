//! What a query is after, as far as its wording tells.

use super::tuning::SUBJECT_TERM;
use crate::model::{ports::Millis, time};
use jiff::{civil::Date, tz::TimeZone};
pub use language::prompt::{is_follow_up, is_idle};
use language::{
    classes::QUESTION_FRAMING,
    cues::Cues,
    dates::{self, Mention, Tense},
    prompt,
    terms::{Form, Forms, Grain, Term, Token, keywords, terms, tokens},
    wording::Wording,
};
use std::{
    collections::HashSet,
    ops::{Range, RangeInclusive},
};

/// The most terms that are looked up. A longer query keeps its first and last ones.
const MOST_TERMS: usize = 64;
/// The most roots and parts that are looked up beside them.
const MOST_FORMS: usize = 160;
/// The most terms that a follow-up takes from the prompt before it.
const MOST_BORROWED: usize = 16;
const SOON_DAYS: i32 = 31;

// The share of its weight that a term keeps. These were chosen by judgement.
const WORD_SHARE: f32 = 1.0;
/// Two characters of a script without spaces may be only the seam between two words.
const BIGRAM_SHARE: f32 = 0.7;
const PIECE_SHARE: f32 = 0.4;
/// The words of a date, which the calendar matches, and those that only shape the question.
const FRAMING_SHARE: f32 = 0.2;
/// A speaker's name, which their own messages seldom have.
const SPEAKER_SHARE: f32 = 0.1;
/// Multiplies the share of a term from the prompt before.
const BORROWED_SHARE: f32 = 0.5;

/// Why a text is searched for.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Somebody asked for the search.
    Search,
    Prompt,
    /// It stands for all of a long prompt.
    LongPrompt,
    /// It is a sentence or two of one.
    Part,
}

pub struct Intent {
    pub occasion: Occasion,
    pub wording: Wording,
    /// It leans on the prompt before it.
    follows: bool,
    /// Each of its words starts with a capital, as a name does.
    pub is_capitalised: bool,
    /// When it is asked.
    pub now: Millis,
    /// What to look for, each with the share of its weight that it keeps.
    pub tokens: Vec<(Token, f32)>,
    /// For each of those, the terms by which it may be found.
    pub forms: Vec<Vec<Form>>,
    /// The text to embed.
    pub meaning: String,
    /// The times that it names.
    pub periods: Vec<Range<Millis>>,
    /// The same as dates, written YYYY-MM-DD.
    pub days: Vec<RangeInclusive<String>>,
    /// The speakers that it asks about.
    pub speakers: Vec<Term>,
    /// What a message that answers it will show: a time, a number or a name.
    pub expects: Option<Cues>,
    /// It asks about what was, so what has been superseded may be the answer.
    pub past: bool,
    /// It asks what the assistant said.
    pub asks_assistant: bool,
    /// It asks how a problem was solved, which the turns after the problem tell, whoever spoke them.
    pub asks_solution: bool,
    /// It is an acknowledgement, a greeting or a sum.
    pub idle: bool,
}

/// A date is matched by the calendar. To the embedder it only resembles other dates.
fn without_dates(text: &str, mentions: &[Mention]) -> String {
    let (mut undated, mut copied) = (String::new(), 0);
    for mention in mentions {
        undated.push_str(&text[copied..mention.bytes.start]);
        copied = mention.bytes.end;
    }
    undated.push_str(&text[copied..]);
    if terms(&undated).is_empty() { text.to_owned() } else { undated }
}

/// The days soon to come that `text` may mean. Without a past tense, "on Friday" is as likely the next one.
fn coming(text: &str, today: Date) -> Vec<Mention> {
    let is_soon = |mention: &Mention| mention.first > today && (mention.first - today).get_days() <= SOON_DAYS;
    dates::find(text, today, Tense::Future).into_iter().filter(is_soon).collect()
}

/// Each is looked up, so a long query gets only the words themselves for its last ones.
fn forms(text: &str, tokens: &[(Token, f32)]) -> Vec<Vec<Form>> {
    let (language, mut room) = (Forms::in_text(text), MOST_FORMS);
    let within_room = |(token, _): &(Token, f32)| {
        let mut forms = language.of(token);
        forms.truncate(1 + room);
        room -= forms.len() - 1;
        forms
    };
    tokens.iter().map(within_room).collect()
}

impl Intent {
    /// `speakers` are those terms of `text` that name somebody who has spoken in the scopes searched.
    pub fn read(
        text: &str,
        occasion: Occasion,
        previous: Option<&str>,
        speakers: &HashSet<Term>,
        now: Millis,
        zone: &TimeZone,
    ) -> Self {
        let (lower, today) = (text.to_lowercase(), time::date(now, zone));
        let mut mentions = dates::find(text, today, Tense::Past);
        let dated: HashSet<Term> = mentions.iter().flat_map(|mention| terms(&text[mention.bytes.clone()])).collect();
        if let [from, to] = &mut mentions[..]
            && prompt::has_date_range(&lower)
        {
            (from.first, from.last) = (from.first.min(to.first), from.last.max(to.last));
        }

        let past = prompt::refers_to_past(&lower);
        let ahead = if past || mentions.is_empty() { Vec::new() } else { coming(text, today) };
        let is_over =
            |mention: &Mention| mention.last < today && ahead.iter().all(|other| other.bytes != mention.bytes);
        let past = (past || mentions.iter().any(is_over)) && !prompt::refers_to_present(&lower);
        let days = Vec::from_iter(mentions.iter().chain(ahead.iter().filter(|mention| !mentions.contains(mention))));

        // A little word may be all that is asked for.
        let mut own = Some(keywords(text)).filter(|own| !own.is_empty()).unwrap_or_else(|| tokens(text));
        if own.len() > MOST_TERMS {
            own.drain(MOST_TERMS / 2..own.len() - MOST_TERMS / 2);
        }
        // "Mark" is a name; "mark" is one only for those who type no capitals.
        let is_name = |token: &Token| {
            speakers.contains(&token.term) && (!token.word.starts_with(char::is_lowercase) || lower == text)
        };
        let names: Vec<&Token> = own.iter().filter(|token| is_name(token)).collect();
        let share = |token: &Token| match token.grain {
            _ if is_name(token) => SPEAKER_SHARE,
            _ if dated.contains(&token.term) || QUESTION_FRAMING.contains(token.term) => FRAMING_SHARE,
            _ if own.len() > 1 && prompt::is_asking_for_name(&token.word) => FRAMING_SHARE,
            Grain::Word => WORD_SHARE,
            Grain::Pair => BIGRAM_SHARE,
            Grain::Piece => PIECE_SHARE,
        };
        let borrowed = previous
            .map(keywords)
            .unwrap_or_default()
            .into_iter()
            .filter(|token| own.iter().all(|o| o.term != token.term));
        let borrowed = borrowed.take(MOST_BORROWED).map(|token| (token.clone(), BORROWED_SHARE * share(&token)));
        let written: Vec<&str> = names.iter().map(|name| name.word.as_str()).collect();
        let together = written.windows(2).any(|pair| prompt::joins_names(text, pair[0], pair[1]));
        let meaning = prompt::in_first_person(&without_dates(text, &mentions), &written);
        let tokens = Vec::from_iter(own.iter().map(|token| (token.clone(), share(token))).chain(borrowed));
        Self {
            occasion,
            wording: Wording::of(&lower),
            follows: previous.is_some(),
            is_capitalised: text.split_whitespace().all(|word| !word.starts_with(char::is_lowercase)) && lower != text,
            now,
            forms: forms(text, &tokens),
            tokens,
            meaning: previous.into_iter().chain([meaning.as_str()]).collect::<Vec<_>>().join(" "),
            periods: days.iter().filter_map(|mention| time::days(mention.first, mention.last, zone)).collect(),
            days: days.iter().map(|mention| mention.first.to_string()..=mention.last.to_string()).collect(),
            // In "what did Ines tell Tomas?" the second is only the listener.
            speakers: names.iter().take(if together { names.len() } else { 1 }).map(|name| name.term).collect(),
            past,
            expects: prompt::expected_cue(&lower),
            asks_assistant: prompt::asks_assistant(&lower),
            asks_solution: prompt::asks_solution(&lower),
            idle: is_idle(&lower),
        }
    }

    /// The terms that say what it is about, and are no speaker's name, date or framing.
    pub fn subjects(&self) -> impl Iterator<Item = Term> {
        self.tokens.iter().filter(|(_, share)| *share > SUBJECT_TERM).map(|(token, _)| token.term)
    }

    /// Whether what the assistant once answered is what it is after.
    pub fn asks_for_answer(&self) -> bool {
        self.asks_assistant || self.asks_solution || self.wording.again || self.wording.recalls
    }

    pub fn has_subject(&self) -> bool {
        self.meaning.contains(char::is_alphanumeric)
    }

    pub fn is_search(&self) -> bool {
        self.occasion == Occasion::Search
    }

    pub fn is_bare_search(&self) -> bool {
        self.is_search() && self.wording.bare
    }

    /// Whether it is a plain question about what was said or done, and no request that memory may only bear on.
    pub fn asks_of_memory(&self) -> bool {
        let Wording { asks, own, past, recalls, advice, how_to, .. } = self.wording;
        recalls
            || self.asks_assistant
            || !self.speakers.is_empty()
            || (asks && (own || self.follows) && (past || !(advice || how_to)))
    }

    /// Whether it is after an earlier value. A past tense alone is not: "which database did we choose?"
    pub fn looks_back(&self) -> bool {
        self.past && (!self.periods.is_empty() || prompt::asks_for_earlier_value(&self.meaning))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On Tuesday, 10 March 2026, in a chat where Ines and Tomas have spoken.
    fn read(text: &str, previous: Option<&str>) -> Intent {
        Intent::read(
            text,
            Occasion::Prompt,
            previous,
            &terms("Ines Tomas").into_iter().collect(),
            1_773_144_000_000,
            &TimeZone::UTC,
        )
    }

    #[test]
    fn names_dates_framing_and_borrowed_words_weigh_less() {
        let intent = read("did Ines mention bees yesterday?", Some("the hive"));
        let shares: Vec<_> = intent.tokens.iter().map(|(token, share)| (token.word.as_str(), *share)).collect();
        let expected = [
            ("Ines", SPEAKER_SHARE),
            ("mention", FRAMING_SHARE),
            ("bees", WORD_SHARE),
            ("yesterday", FRAMING_SHARE),
            ("hive", BORROWED_SHARE),
        ];
        assert_eq!(shares, expected);
        assert_eq!(intent.meaning, "the hive did I mention bees ?");
        assert_eq!(intent.days, ["2026-03-09".to_owned()..="2026-03-09".to_owned()]);
    }

    #[test]
    fn a_weekday_may_lie_ahead_unless_the_tense_is_past() {
        for (text, days, past) in [
            ("what did I cook on friday?", &["2026-03-06"][..], true),
            ("what's planned on friday?", &["2026-03-06", "2026-03-13"], false),
            ("my notes from last friday", &["2026-03-06"], true),
            ("my address on 2 January", &["2026-01-02"], true),
        ] {
            let intent = read(text, None);
            assert_eq!(
                (Vec::from_iter(intent.days.iter().map(|days| days.start().as_str())), intent.past),
                (days.to_vec(), past),
                "{text}"
            );
        }
    }

    #[test]
    fn a_second_name_is_a_speaker_only_when_joined_to_the_first() {
        for (text, speakers) in [("what did Ines tell Tomas?", "Ines"), ("where did Ines and Tomas go?", "Ines Tomas")]
        {
            assert_eq!(read(text, None).speakers, terms(speakers), "{text}");
        }
    }
}
