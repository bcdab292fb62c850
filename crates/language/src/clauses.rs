//! The parts of a sentence that can be taken out of it, and closing the gap that they leave.

use crate::{
    detection::Detected,
    passages::sentences,
    script::is_dense,
    terms::telling,
    text::folded,
    vocabulary::{has_any, is_listed},
};
use std::ops::Range;

const MARKS: [char; 7] = [',', ';', '，', '；', '、', '—', '–'];
const ENDS: [char; 7] = ['.', '!', '?', '。', '！', '？', '।'];
/// How much a part must say to be a clause. A mere comma is as likely to open an aside, so it asks for more.
const AFTER_JOINER: usize = 2;
const AFTER_COMMA: usize = 3;

/// The words within some bytes of `text`, without the signs around them. In a script without spaces, each character.
pub fn words(text: &str, within: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let is_sign = |c: char| !c.is_alphanumeric() && !is_dense(c);
    let runs = text[within].split_inclusive(|c: char| c.is_whitespace() || is_dense(c));
    runs.map(move |run| run.trim_matches(is_sign)).filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

fn is_tie(c: char) -> bool {
    c.is_whitespace() || MARKS.contains(&c)
}

/// Tells the words that join clauses in the language of `sentence`.
fn joiners(sentence: &str) -> impl Fn(&str) -> bool + use<> {
    let lists = Detected::of(sentence).languages().map(|language| language.messages.joiners);
    let all = Vec::from_iter(lists.flat_map(str::split_ascii_whitespace));
    move |word| all.contains(&&*folded(word))
}

/// How much `part` says. Somebody in it counts, since "I" and one more word make a statement.
fn weight(part: &str) -> usize {
    let (count, lower) = (telling(part).len().max(part.matches(is_dense).count() / 2), folded(part));
    let has_person = || {
        has_any(&lower, |language| language.messages.first_person)
            || has_any(&lower, |language| language.messages.second_person)
    };
    if (1..AFTER_COMMA).contains(&count) && has_person() { AFTER_COMMA } else { count }
}

/// The marks and words at which a clause may end, in order.
fn gaps(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let joins = joiners(&text[sentence.clone()]);
    let marks = text[sentence.clone()].match_indices(MARKS);
    let marks = marks.map(|(at, mark)| sentence.start + at..sentence.start + at + mark.len());
    let is_in_number = |mark: &Range<usize>| {
        text[..mark.start].ends_with(char::is_numeric) && text[mark.end..].starts_with(char::is_numeric)
    };
    let mut gaps = Vec::from_iter(marks.filter(|mark| !is_in_number(mark)));
    gaps.extend(words(text, sentence).filter(|word| joins(&text[word.clone()])));
    gaps.sort_unstable_by_key(|gap| gap.start);
    gaps
}

/// The parts of `sentence` between its marks and joining words, each with what stands before it.
pub fn pieces(text: &str, sentence: Range<usize>) -> Vec<(&str, Range<usize>)> {
    let (mut found, mut start, mut last_end) = (Vec::new(), sentence.start, sentence.start);
    for gap in gaps(text, sentence.clone()).into_iter().chain(std::iter::once(sentence.end..sentence.end)) {
        let piece = text[start..gap.start].trim_start_matches([' ', '\t', '-', '*', '•']);
        if piece.contains(char::is_alphanumeric) {
            let first = gap.start - piece.len();
            found.push((text[last_end..first].trim(), first..first + piece.trim_end().len()));
            last_end = first + piece.trim_end().len();
        }
        start = gap.end;
    }
    found
}

/// Whether a bare "and" between `left` and `right` joins two names, as in "the gift for Una and Ivo is late".
fn joins_names(left: &str, right: &str) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_uppercase);
    let is_speaker = |word: &str| {
        let word = folded(word.split(['\'', '’']).next().unwrap_or_default());
        is_listed(&word, |language| language.messages.first_person)
            && !is_listed(&word, |language| language.messages.own)
    };
    is_name(right) && left.split(' ').next_back().is_some_and(is_name) && !left.split(' ').any(is_speaker)
}

/// The clauses of a sentence of `text`, at least one. What says too little to stand alone stays with its neighbour.
pub fn clauses(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut previous, pieces) = (Vec::<(Range<usize>, usize)>::new(), "", pieces(text, sentence.clone()));
    for (gap, bytes) in if pieces.len() > 1 { pieces } else { Vec::new() } {
        let (piece, own) = (&text[bytes.clone()], weight(&text[bytes.clone()]));
        let needed = if matches!(gap, "," | "、") { AFTER_COMMA } else { AFTER_JOINER };
        let leans = own < needed || (!gap.contains(MARKS) && joins_names(previous, piece));
        match found.last_mut() {
            Some((last, held)) if *held < AFTER_JOINER || leans => (last.end, *held) = (bytes.end, *held + own),
            _ => found.push((bytes, own)),
        }
        previous = piece;
    }
    if found.len() > 1 { found.into_iter().map(|(bytes, _)| bytes).collect() } else { vec![sentence] }
}

/// What was cut out of `text`, without the marks and words that tied it to the rest.
pub fn untied(text: &str, cut: Range<usize>) -> &str {
    let (joins, part) = (joiners(text), text[cut].trim_matches(is_tie));
    let part = part
        .split_once(' ')
        .filter(|(first, _)| joins(first) && *first == folded(first))
        .map_or(part, |(_, rest)| rest);
    part.rsplit_once(' ').filter(|(_, last)| joins(last)).map_or(part, |(rest, _)| rest).trim_matches(is_tie)
}

/// `parts` in order, with those that `touch` made one.
fn joined(mut parts: Vec<Range<usize>>, touch: impl Fn(Range<usize>) -> bool) -> Vec<Range<usize>> {
    parts.sort_unstable_by_key(|part| part.start);
    parts.dedup_by(|next, last| {
        let is_one = next.start <= last.end || touch(last.end..next.start);
        last.end = if is_one { last.end.max(next.end) } else { last.end };
        is_one
    });
    parts
}

/// `parts` of one sentence, each with what ties it to the rest.
fn with_ties(text: &str, sentence: Range<usize>, parts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let joins = joiners(&text[sentence.clone()]);
    let said = |bytes: Range<usize>| words(text, bytes).filter(|word| !joins(&text[word.clone()]));
    let widen = |part: Range<usize>| match (
        said(sentence.start..part.start).next_back(),
        said(part.end..sentence.end).next(),
    ) {
        (None, None) => sentence.clone(),
        // The signs that cling to a word, such as quotes, stay with it.
        (_, Some(next)) => part.start..part.end + text[part.end..next.start].trim_end_matches(|c| !is_tie(c)).len(),
        (Some(last), None) => {
            let ties = text[last.end..part.start].trim_start_matches(|c| !is_tie(c));
            part.start - ties.len()..text[..sentence.end].trim_end_matches(ENDS).len().max(part.start)
        }
    };
    joined(parts, |between| said(between).next().is_none()).into_iter().map(widen).collect()
}

/// The bytes to take out of `text`, in order, so that `parts` go and leave no stray "and", comma or blank line.
pub fn closing_up(text: &str, parts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let (parts, mut cuts, mut whole) = (joined(parts, |_| false), Vec::new(), Vec::new());
    for sentence in sentences(text) {
        let later = &parts[parts.partition_point(|part| part.end <= sentence.start)..];
        let own = later.iter().take_while(|part| part.start < sentence.end);
        let own = Vec::from_iter(own.map(|part| part.start.max(sentence.start)..part.end.min(sentence.end)));
        for cut in if own.is_empty() { own } else { with_ties(text, sentence.clone(), own) } {
            if cut == sentence { whole.push(cut) } else { cuts.push(cut) }
        }
    }
    for run in joined(whole, |between| text[between].trim().is_empty()) {
        let (from, to) = (text[..run.start].trim_end().len(), text.len() - text[run.end..].trim_start().len());
        let breaks = |bytes: Range<usize>| text[bytes].matches('\n').count();
        // Of the spaces on its two sides, the wider stays.
        cuts.push(match () {
            () if from == 0 || to == text.len() => from..to,
            () if breaks(run.end..to) > breaks(from..run.start) => from..run.end,
            () => run.start..to,
        });
    }
    joined(cuts, |_| false)
}

/// `text` without `cuts`, which are in order.
pub fn without(text: &str, cuts: &[Range<usize>]) -> String {
    let (starts, ends) = (cuts.iter().map(|cut| cut.end), cuts.iter().map(|cut| cut.start));
    [0].into_iter().chain(starts).zip(ends.chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    #[test]
    fn a_clause_is_what_can_stand_alone() {
        for expected in [
            &["I keep bees", "I swim."][..],
            &["The boiler is in the attic", "the spare key is under the mat"],
            &["I keep bees, hens and ducks."],
            &["By the way, the ferry costs 1,200 kroner, roughly."],
            &["Ivo and Una sold the boat"],
            &["The wedding gift for Una and Ivo is in the shed"],
            &["My wife Una and I sold the boat"],
            &["I live in Graz", "Ivo rows red boats"],
            &["Ich wohne in Graz", "mein Bruder ist krank"],
        ] {
            for joiner in [" and ", ", ", "; ", ", but "] {
                let joiner = if expected[0].starts_with("Ich") {
                    joiner.replace("and", "und").replace("but", "aber")
                } else {
                    joiner.to_owned()
                };
                let text = expected.join(&joiner);
                let found = Vec::from_iter(clauses(&text, 0..text.len()).into_iter().map(|bytes| &text[bytes]));
                assert_eq!(found, expected, "{text}");
            }
        }
        let text = "我住在成都，我对花生过敏。";
        assert_eq!(clauses(text, 0..text.len()), [0..15, 18..text.len()]);
    }

    #[test]
    fn a_gap_is_closed_up() {
        for (marked, left) in [
            ("One. [Two.] Three.", "One. Three."),
            ("[One.] [Two.] Three.", "Three."),
            ("One. [Two]!", "One."),
            ("One. [Two.]\n\nThree.", "One.\n\nThree."),
            ("- one\n- [two]\n- three", "- one\n- three"),
            ("[I keep bees] and I swim.", "I swim."),
            ("I keep “bees”, and [I swim.] Fine.", "I keep “bees”. Fine."),
            ("I keep bees, [I swim], and “I row”.", "I keep bees, “I row”."),
            ("[I keep bees] and [I swim].", ""),
            ("I keep [bees] and hens", "I keep hens"),
            ("我住在成都，[我对花生过敏]。", "我住在成都。"),
        ] {
            let ends = Vec::from_iter(marked.match_indices(['[', ']']).zip(0..).map(|((at, _), before)| at - before));
            let (text, parts) = (marked.replace(['[', ']'], ""), ends.chunks(2).map(|ends| ends[0]..ends[1]));
            assert_eq!(without(&text, &closing_up(&text, parts.collect())), left, "{marked}");
        }
        assert_eq!(untied("I keep bees, and I swim, but I row.", 11..29), "I swim");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn taking_out_any_clause_leaves_the_words_of_the_others(
            text in "(I keep|bees|hens|and|字|é|\\PC|[ .,!。，\n“-]| ){1,40}",
            pick in any::<prop::sample::Index>(),
        ) {
            let all = Vec::from_iter(sentences(&text).into_iter().flat_map(|sentence| clauses(&text, sentence)));
            prop_assume!(!all.is_empty());
            let gone = pick.get(&all).clone();
            let left = without(&text, &closing_up(&text, vec![gone.clone()]));
            prop_assert_eq!(left.matches("bees").count(), text.matches("bees").count() - text[gone].matches("bees").count());
        }
    }
}
