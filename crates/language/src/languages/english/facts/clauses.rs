//! Cutting a sentence into the clauses that it asserts.

use super::{
    lexicon::*,
    phrase::{self, is_past},
};
use crate::matching::{pattern::among, words::Word};

#[derive(Clone, Copy, Default)]
pub struct Clause<'a> {
    /// What stands before the subject: "Last week", "When I travel".
    pub front: &'a [Word],
    pub words: &'a [Word],
    /// Its subject is that of the clause before: "… and live in Leeds".
    pub elided: bool,
    /// Where "I think" or "maybe" begins, if it follows one.
    pub hedge: Option<usize>,
    /// It follows "remember that".
    pub asked: bool,
    /// It follows "from now on".
    pub lasting: bool,
    /// It follows "now" or "these days".
    pub current: bool,
}

fn is_verb(word: &Word) -> bool {
    let base = word.text.strip_suffix('s').unwrap_or(&word.text);
    let known = |verb: &str| LIKE.contains(verb) || DISLIKE.contains(verb) || SHUN.contains(verb);
    known(base) || among(base, "prefer live work speak own am have ha i do doe can moved joined use drive")
}

fn starts_subject(words: &[Word]) -> bool {
    fits!(words, "i|we|he|she|they|it|you|this_is|that_is|there_is ..")
        || capture!(words, "its *").is_some_and(|[rest, ..]| rest[0].capital || rest[0].has_digit() || NOW.any(rest))
        || (fits!(words, "my|our|the|his|her|their|its ..") && {
            let mut phrase = words.iter().skip(2).take(5).take_while(|word| !word.is_mark() && !LINK.has(word));
            phrase.any(|word| among(&word.text, "is are was has lives works loves likes hates moved runs uses"))
        })
}

fn starts_request(words: &[Word]) -> bool {
    fits!(
        words,
        "@AUXILIARY you|u|i|we|there|it|that ..",
        "what|how|please|any_ideas|any_tips|any_suggestions|remember|next|let_us|from_now_on|call_me|remind_me ..",
        "which|where|why|who @AUXILIARY i|you|we ..",
        "recommend|suggest|give|tell|help|show|find|write|always|never ..",
    )
}

fn is_remark(joint: &[Word], words: &[Word]) -> bool {
    let Some([verb, ..]) = capture!(words, "@ADVERB? *") else { return false };
    let has_object = verb.get(1).is_some_and(|next| phrase::is_little(next) || TIME.has(next) || next.capital);
    let narrates = is_past(&verb[0]) && has_object && !fits!(verb, "called|named|based|located|followed ..");
    (narrates && joint.len() == 1)
        || fits!(verb, "can_not|do_not|trying|keeps|been|loving|starting ..")
        || fits!(words, "which is|was|has_been|i_am|gets|makes|means ..") && !words.iter().any(Word::has_digit)
        || fits!(joint, ", so") && !fits!(words, "that|far|much ..")
        || fits!(joint, ".. but") && fits!(words, "@PREPOSITION ..")
        || fits!(joint, ".. and") && fits!(words, "after|before|this|that ..")
}

/// If a new clause begins at `rest`: how many words join it, and whether it borrows its subject.
fn boundary(before: &[Word], rest: &[Word]) -> Option<(usize, bool)> {
    let dash = rest[0].is("-") && !before.iter().chain(rest.get(1)).rev().take(2).all(Word::has_digit);
    if rest[0].is(";")
        || (dash && before.len() > 2 && rest.get(1).is_some_and(|next| next.bytes.start > rest[0].bytes.end))
    {
        return Some((1, false));
    }
    if rest[0].is(":") && starts_subject(&rest[1..]) && !fits!(before, "decision|todo|reminder") {
        return Some((1, false));
    }
    if fits!(rest, "it_is|its *") && fits!(before, "my|our .. is not *") && before.len() <= 8 && !LINK.any(before) {
        return Some((0, false));
    }
    if fits!(rest, "and answer|reply|respond in @LANGUAGE ..") {
        return Some((1, true));
    }
    if fits!(before, "whenever|every_time|each_time|any_time ..", "and|also? when you @CONDUCT ..") {
        match rest {
            _ if fits!(rest, ", @CONDUCT ..") => return Some((1, false)),
            _ if fits!(rest, "always|never @CONDUCT ..") && before.len() > 3 => return Some((0, false)),
            _ => {}
        }
    }
    if !among(&rest[0].text, ", - and but so because since though although &") {
        return None;
    }
    let joins = |word: &&Word| among(&word.text, ", - and but so because since though although & also plus btw");
    let count = rest.iter().take_while(joins).count();
    let (joint, after) = rest.split_at(count);
    let marked = joint[0].is_mark() && !joint[0].is("&");
    let bare = strip(Clause { words: after, ..Clause::default() }).words;
    let dated = capture!(bare, "last|this|next? @TIME *").is_some_and(|[rest, ..]| starts_subject(rest));
    if starts_subject(bare) || dated {
        // "My wife and I", and a reason that only points back, belong to their clause.
        let pair = fits!(before, "my|me|@KIN @KIN?") || (before.len() == 1 && before[0].capital && !marked);
        let reason = fits!(joint, ".. because|since") && !fits!(bare, "i|my|we ..");
        return ((marked || !pair) && !reason).then_some((count, false));
    }
    let ordered = fits!(after, "always|never ..")
        && fits!(before, "i|we|my|they|it|he|she|the|these|those|this ..")
        && (!marked || fits!(before, "i|we|my .."))
        && !fits!(joint, ".. so");
    if starts_request(after) && !ordered && (marked || fits!(joint, "so|but") || !fits!(after, "@CONDUCT|find|help .."))
    {
        return Some((count, false));
    }
    // "…, started this week" and "…, which was nice" add a remark to a clause that is whole without it.
    if marked && before.len() > 2 && is_remark(joint, after) {
        return Some((count, fits!(after, "joined|moved|started_at ..")));
    }
    let verb = after.iter().find(|word| !ADVERB.has(word) && !word.is("never"))?;
    let relative = before.iter().any(|word| among(&word.text, "that which who where to"));
    if fits!(after, "started|got at|a_job|a_new_job ..") && !relative {
        return Some((count, true));
    }
    let sure = among(&verb.text, "prefer avoid dislike am");
    let noun = joint.len() == 1 && marked && !fits!(after, "live|work|lives|works in|at|for|as ..");
    let named = fits!(after, "work|love|drive|use|value") || fits!(after, "like ..") && marked;
    (is_verb(verb) && (sure || !relative) && !noun && !named).then_some((count, true))
}

/// Takes off the lead-ins, noting those that mean something.
fn strip(mut clause: Clause<'_>) -> Clause<'_> {
    loop {
        let words = clause.words;
        let rest = if let Some([rest, ..]) = capture!(
            words,
            "remember|memorize|memorise|keep_in_mind|bear_in_mind|do_not_forget|note_that|make_a_note that|this? *",
            "can|could|will you please? remember that *",
            "i want|need you to remember that? *",
        )
        .filter(|[rest, ..]| !fits!(rest, "to|when|what|how|me|the_time .."))
        {
            clause.asked = true;
            rest
        } else if let Some([rest, ..]) = capture!(
            words,
            "from_now_on|going_forward|from_here_on|henceforth|in_future|in_the_future|by_default|as_a_rule *"
        ) {
            clause.lasting = true;
            rest
        } else if let Some([rest, ..]) = capture!(words, "now|nowadays|these_days|currently|right_now *") {
            clause.current = true;
            rest
        } else if let Some([rest, ..]) =
            capture!(words, "@HEDGE *", "i think|guess|believe|suppose|reckon|am_pretty_sure that? *")
                .filter(|[rest, ..]| HEDGE.has(&words[0]) || fits!(rest, "i|my|we|our .."))
        {
            clause.hedge = Some(words[0].bytes.start);
            rest
        } else if let Some([rest, ..]) = capture!(
            words,
            "by_the_way|for_the_record|for_what_it_is_worth|to_be_honest|to_be_clear|in_fact|of_course|guess_what *",
            "just? so_you_know|a_heads_up|heads_up|fyi|to_let_you_know|to_clarify|for_context|for_reference *",
            "for_future_reference|as_you_know|as_i_said|as_i_mentioned|you_know|i_mean|thank_you|my_bad|my_mistake *",
            "good|big|great|quick|small|fun news|update|correction|note|fact|morning *",
            "i meant to_say|that? *",
            "what i meant was|is that? *",
            "one|another more|other? thing *",
            "you should know that? *",
            "a_bit|a_little? about me|myself *",
            "given|considering|seeing that *",
            "@FILLER|,|-|:|since|although|finally|context|background|important *",
        )
        .filter(|_| {
            !fits!(words, "no more|one|longer|need|@MANNER ..", "no * until|till|til|through ..", "since @TIME|then ..")
        }) {
            rest
        } else {
            return clause;
        };
        clause.words = rest;
    }
}

/// What lies between two boundaries.
#[derive(Clone, Copy)]
struct Piece<'a> {
    /// The words that join it to the piece before.
    joint: &'a [Word],
    words: &'a [Word],
    elided: bool,
}

fn pieces(words: &[Word]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut joint = &words[..0];
    let mut elided = false;
    let mut at = 0;
    let mut quoted = false;
    let mut depth = 0;
    while at < words.len() {
        match words[at].text.as_str() {
            "\"" | "`" => quoted = !quoted,
            "(" => depth += 1,
            ")" => depth = 0.max(depth - 1),
            _ => {}
        }
        match (at > start && !quoted && depth == 0).then(|| boundary(&words[start..at], &words[at..])).flatten() {
            Some((count, borrows)) => {
                pieces.push(Piece { joint, words: &words[start..at], elided });
                joint = &words[at..at + count];
                start = at + count;
                elided = borrows;
                at = start;
            }
            None => at += 1,
        }
    }
    pieces.push(Piece { joint, words: &words[start..], elided });
    pieces
}

fn is_question(words: &[Word]) -> bool {
    fits!(words, "@ASKING ..", "when @AUXILIARY ..")
        || (fits!(words, "@AUXILIARY ..") && !fits!(words, "do not ..", "will @AUXILIARY|lives|works .."))
}

/// The words of `sentence` from the start of `from` to the end of `to`.
fn reach<'a>(sentence: &'a [Word], from: &[Word], to: &[Word]) -> &'a [Word] {
    let place = |word: Option<&Word>| sentence.iter().position(|own| word.is_some_and(|word| std::ptr::eq(own, word)));
    place(from.first()).zip(place(to.last())).and_then(|(start, end)| sentence.get(start..=end)).unwrap_or_default()
}

pub fn clauses(sentence: &[Word]) -> Vec<Clause<'_>> {
    let mut found: Vec<Clause> = Vec::new();
    let (mut carried, mut asking) = (Clause::default(), false);
    let pieces = pieces(sentence);
    for (index, &Piece { joint, words: piece, elided }) in pieces.iter().enumerate() {
        // A lead-in may be a piece of its own, so it is stripped together with the next.
        let words = if carried.words.is_empty() { piece } else { reach(sentence, carried.words, piece) };
        let mut clause = strip(Clause { words, elided, ..carried });
        let last = index + 1 == pieces.len();
        let next = pieces.get(index + 1).and_then(|next| next.words.get(..1));
        if next.is_some_and(|next| strip(Clause { words: reach(sentence, words, next), ..carried }).words.len() == 1) {
            carried.words = words;
            continue;
        }
        carried = Clause { lasting: clause.lasting, hedge: clause.hedge, ..Clause::default() };
        let words = clause.words;
        let conditional = fits!(words, "if|unless|what_if|in_case|even_if|say|were_i|had_i ..");
        let scope = fits!(words, "@PREPOSITION|when|whenever|while|every|despite|given|being|if|@TIME ..")
            || fits!(words, "this|earlier|a_few|a_couple|@NUMBER .. @TIME");
        let scope = scope && !fits!(words, "last|this|next? @TIME was|is|has ..");
        if !last && scope && !fits!(words, "last|next name ..") && pieces[index + 1].joint.iter().all(Word::is_mark) {
            let habit = fits!(pieces[index + 1].words, "please? always|never ..");
            if conditional && !habit {
                break;
            }
            carried = Clause { front: words, words: &[], elided: false, ..clause };
            continue;
        }
        if conditional {
            break;
        }
        // "Should I say I'm vegan and I live in Leeds?" asks to its end.
        let polite = fits!(words, "can|could|would|will you please? always|never|call_me|stop|remind_me ..");
        asking = (asking && fits!(joint, ",? and|but")) || (!elided && !polite && is_question(words));
        let asked = words.last().is_some_and(|word| word.is("?"));
        if asking || (asked && !polite && !(clause.asked && fits!(piece, "can|could|will .."))) {
            continue;
        }
        if let Some([front, rest, ..]) = split_front(words) {
            (clause.front, clause.words) = (front, rest);
        }
        let closing = if fits!(clause.words, ".. ( ..") { ", ; - : ?" } else { ", ; - : ? )" };
        let end = clause.words.iter().rposition(|word| !among(&word.text, closing)).map_or(0, |at| at + 1);
        clause.words = &clause.words[..end];
        found.push(clause);
        if !clause.asked && !fits!(words, "always|never|do_not ..") && REPORTING.any(words) {
            break;
        }
    }
    found
}

/// "Yesterday I saw the vet", with no comma to show it.
fn split_front(words: &[Word]) -> Option<[&[Word]; 2]> {
    let at = words.iter().take(7).position(|word| among(&word.text, "i we"))?;
    let (front, rest) = words.split_at(at);
    let fronted = fits!(front, "@PREPOSITION ..") || front.last().is_some_and(|word| TIME.has(word));
    (fronted && front.len() + usize::from(TIME.any(front)) > 1 && !LINK.any(&front[1..]) && !REPORTING.any(front))
        .then_some([front, rest])
}
