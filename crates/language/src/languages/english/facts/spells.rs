//! States that are said to end by themselves: "I'm in Rome until the 14th".

use super::{
    clauses::Clause,
    lexicon::*,
    phrase::{self, is_past},
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Findings},
    matching::words::{self, Word},
};
use jiff::{ToSpan, civil::Date};

/// It has no value: the home, the job or the rule that it interrupts holds again afterwards.
pub fn read(clause: &Clause, message: &Findings) -> Option<Draft> {
    let words = clause.words;
    let (state, until) = match end(words, message) {
        Some((at, until)) => (&words[..at], until),
        None => (words, end(clause.front, message)?.1),
    };
    let past = state.iter().take(3).any(|word| is_past(word) && !word.capital)
        && !fits!(state, ".. am|is|are|be|have|has ..", "@STATE ..");
    let of_somebody = clause.elided
        || message.note
        || fits!(state, "i|we|my|our|he|she *", "the? * is|are|'s ..") && !POINTER.has(&state[0]) && !TASK.any(state)
        || fits!(state, "he|she *") && message.last_person.is_some();
    let unsaid = fits!(state, "no|off|away|on|in|at|out|not|staying|working|living|travelling|traveling ..");
    let wish =
        fits!(state, ".. would|could|want|wish|should|might|need|wait|waiting|trying|planning|looking|thinking ..");
    let points_back = state.iter().skip(1).any(|word| fits!(std::slice::from_ref(word), "it|that|this|them|there|you"));
    if past || wish || points_back || !(of_somebody || unsaid) || until < message.today {
        return None;
    }
    let forbids =
        fits!(state, "no ..", ".. can|must not ..", ".. not allowed|drinking|eating|driving ..", ".. avoiding ..");
    let kind = if forbids { Kind::Constraint } else { Kind::Fact };
    Some(Draft { until: Some(until), ..Draft::new(kind, phrase::gist(words), "until now currently where away") })
}

/// The place of the word that brings in an end, and the last day.
pub fn end(words: &[Word], message: &Findings) -> Option<(usize, Date)> {
    (0..words.len()).find_map(|at| Some((at, last_day(&words[..at], &words[at..], message)?)))
}

fn last_day(before: &[Word], words: &[Word], message: &Findings) -> Option<Date> {
    let text = |words: &[Word]| &message.text[words::bytes(words)];
    if let Some([count, unit, ..]) = capture!(words, "for the_next|another * =days|weeks|months ..")
        .or(capture!(words, "for =the_next|another =week|month ..").map(|[_, unit, ..]| [&[][..], unit, &[], &[]]))
        .or(capture!(words, "for * =days|weeks|week").filter(|_| fits!(before, "i|we am|are in|away|off|staying ..")))
    {
        let count = if count.is_empty() { "one" } else { text(count) };
        let days = message.languages.last_day(&format!("in {count} {}", unit[0].text), message.today)?;
        return days.first.checked_add(((days.last - days.first).get_days() / 2).days()).ok();
    }
    if let Some([period, ..]) = capture!(words, "for the rest of the|this? *") {
        return Some(message.languages.last_day(&format!("end of {}", text(period)), message.today)?.last);
    }
    let [date, ..] = capture!(words, "until|till|til|through|thru|up_to at_least|about|around? *")?;
    // "I work Monday through Friday" comes round every week.
    let weekly =
        before.last().is_some_and(|word| PERIOD.has(word)) && PERIOD.has(&date[0]) && !fits!(before, ".. am|is|are ..");
    if weekly || fits!(date, "@TIME 's ..") {
        return None;
    }
    let written = format!("until {}", text(date)).replace("the weekend", "this weekend");
    let days = message.languages.last_day(&written, message.today)?;
    (days.bytes.start <= "until the ".len()).then_some(days.last)
}
