//! Cutting a message into the parts that may each speak of one plan.

use crate::{mention::Mention, rules::likely_own_parts, vocabulary::Phrases};
use std::ops::Range;

static AND: Phrases = Phrases::new(|language| language.plans.and);

/// The writer's own sentences. The full stop of "3. Mai" ends none.
pub fn sentences(text: &str, dates: &[Mention]) -> Vec<Range<usize>> {
    let mut joined: Vec<Range<usize>> = Vec::new();
    for sentence in likely_own_parts(text) {
        let is_in_date = |end: usize| dates.iter().any(|date| date.bytes.start < end && end <= date.bytes.end);
        let is_ordinal =
            |end: usize| text[..end].strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_numeric));
        match joined.last_mut() {
            Some(last) if is_ordinal(last.end) && is_in_date(last.end) && last.end + 1 == sentence.start => {
                last.end = sentence.end;
            }
            _ => joined.push(sentence),
        }
    }
    joined
}

fn between(lower: &str, whole: Range<usize>, gaps: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), whole.start);
    for gap in gaps.chain(std::iter::once(whole.end..whole.end)) {
        let part = lower[start..gap.start].trim_start_matches([' ', '-', '*', '•']);
        if part.contains(char::is_alphanumeric) {
            parts.push(gap.start - part.len()..gap.start - part.len() + part.trim_end().len());
        }
        start = gap.end;
    }
    parts
}

/// The parts of `sentence` between its commas and colons, other than those in a number or a date.
pub fn at_marks(lower: &str, sentence: Range<usize>, dates: &[Mention]) -> Vec<Range<usize>> {
    let marks = lower[sentence.clone()].match_indices([',', ';', ':', '，', '；', '：', '、']);
    let gaps = marks.map(|(at, mark)| sentence.start + at..sentence.start + at + mark.len()).filter(|gap| {
        let in_number = lower[..gap.start].ends_with(char::is_numeric) && gap.len() == 1;
        let in_number = in_number && lower[gap.end..].starts_with(char::is_numeric);
        !in_number && !dates.iter().any(|date| date.bytes.contains(&gap.start) && gap.end < date.bytes.end)
    });
    between(lower, sentence.clone(), gaps)
}

/// The parts of `part` on each side of every "and" at which `divides` holds for those sides.
pub fn at_and(
    lower: &str,
    part: Range<usize>,
    divides: impl Fn(Range<usize>, Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    let mut start = part.start;
    let ands = AND.find_all(&lower[part.clone()]).map(|and| part.start + and.start..part.start + and.end);
    // The Dutch "20e" has no Italian "e".
    let ands = ands.filter(|and| !(lower[..and.start].ends_with(char::is_numeric) && lower[and.clone()].is_ascii()));
    let ands = ands.map(|and| if lower[and.clone()].ends_with(' ') { and.end - 1..and.end } else { and });
    let gaps = ands.filter(|and| {
        let is_gap = divides(start..and.start, and.end..part.end);
        start = if is_gap { and.end } else { start };
        is_gap
    });
    between(lower, part.clone(), gaps)
}
