//! Which part of a text to show.

use super::{Hit, intent::Intent};
use crate::model::sorting::sort_by;
use language::{cues::is_first_person, passages::sentences, terms::terms};
use std::ops::Range;

/// A passage of a long message is listed with at least this many bytes.
const LISTED: usize = 300;
/// A block's entry keeps sentences until it has this many words, since one alone often leans on the others.
const KEPT: usize = 46;
/// An answer that is asked for, and has this chance, is quoted with so many bytes after its passage.
const LIKELY: f64 = 0.5;
const FOLLOWING: usize = 500;
/// What a sentence gains, in the weight of words, if its speaker tells of themselves in it.
const TELLING: f32 = 2.0;

/// Gives a short passage some of the text around it.
pub fn widened(text: &str, passage: Range<usize>) -> Range<usize> {
    if passage.len() >= LISTED {
        return passage;
    }
    let end = text.ceil_char_boundary((passage.start + LISTED).min(text.len()));
    let end = text[end..].bytes().take(30).position(|byte| byte == b' ').map_or(end, |space| end + space);
    let start = text.floor_char_boundary(end.saturating_sub(LISTED).min(passage.start));
    let start = text[..start].bytes().rev().take(30).position(|byte| byte == b' ').map_or(start, |space| start - space);
    if passage.start == 0 { 0..end } else { start..end }
}

/// The sentences of `text` that matter, in order. `worth` is what each of them has of the query.
fn kept(text: &str, worth: impl Fn(&str) -> f32) -> Vec<Range<usize>> {
    let all = sentences(text);
    let worths = Vec::from_iter(all.iter().map(|bytes| worth(&text[bytes.clone()])));
    let Some(best) = (0..all.len()).rev().max_by(|&a, &b| worths[a].total_cmp(&worths[b])) else { return all };
    let mut order = Vec::from_iter(0..all.len());
    // Among equals the nearest, and what follows before what leads up.
    let distance = |n: usize| 2 * n.abs_diff(best) + usize::from(n < best);
    sort_by(&mut order, |&a, &b| worths[b].total_cmp(&worths[a]).then(distance(a).cmp(&distance(b))));
    let mut size = 0;
    order.retain(|&n| {
        let has_room = size < KEPT;
        size += text[all[n].clone()].split_whitespace().count();
        has_room
    });
    order.sort_unstable();
    order.into_iter().map(|n| all[n].clone()).collect()
}

/// Cuts a message's passage down to the sentences that matter.
pub fn narrow(hit: &mut Hit, intent: &Intent) {
    // What was asked for is the answer itself, which goes on where the question's words end.
    if hit.is_assistants() && intent.asks_for_answer() {
        let rest = &hit.item.text()[hit.passage.end..];
        let more = sentences(&rest[..rest.floor_char_boundary(2 * FOLLOWING)])
            .into_iter()
            .rfind(|bytes| bytes.end <= FOLLOWING);
        hit.passage.end += more.filter(|_| hit.score >= LIKELY).map_or(0, |bytes| bytes.end);
        return;
    }
    if hit.told.is_some() || hit.item.memory().is_some() || hit.fit.words.is_empty() {
        return;
    }
    let worth = |sentence: &str| {
        let own = terms(sentence);
        let words = hit.fit.words.iter().filter(|(term, _)| own.contains(term)).map(|(_, weight)| weight).sum::<f32>();
        let tells = !sentence.ends_with(['?', '？']) && is_first_person(&sentence.to_lowercase());
        words + if tells { TELLING } else { 0.0 }
    };
    let start = hit.passage.start;
    let kept = kept(&hit.item.text()[hit.passage.clone()], worth);
    let (Some(first), Some(last)) = (kept.first(), kept.last()) else { return };
    let gaps = kept.windows(2).map(|pair| start + pair[0].end..start + pair[1].start);
    hit.omitted.extend(gaps.filter(|gap| !hit.item.text()[gap.clone()].trim().is_empty()));
    hit.passage = start + first.start..start + last.end;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_sentences_are_kept_and_then_the_nearest() {
        let long = |word: &str| format!("{word} {}end.", "and so on ".repeat(6));
        let text = ["One", "Two", "Three", "Four", "Five", "Six"].map(long).join(" ");
        for (matching, expected) in [
            (&["Three"][..], ["Two", "Three", "Four"]),
            (&["One", "Six"], ["One", "Two", "Six"]),
            (&["Six"], ["Four", "Five", "Six"]),
        ] {
            let worth = |sentence: &str| matching.iter().filter(|word| sentence.starts_with(**word)).count() as f32;
            let openings = kept(&text, worth).into_iter().filter_map(|bytes| text[bytes].split(' ').next());
            assert_eq!(Vec::from_iter(openings), expected);
        }
    }
}
