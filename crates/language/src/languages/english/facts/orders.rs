//! Instructions that outlast the request, and reminders.

use super::{
    clauses::Clause,
    lexicon::*,
    phrase::{self, Phrase},
    plans,
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    matching::words::{self, Word, join},
};

pub fn read(clause: &Clause, message: &Findings) -> Option<Draft> {
    let words = capture!(clause.words, "can|could|would|will you please? *").map_or(clause.words, |[rest, ..]| rest);
    if let Some([task, ..]) = capture!(
        words,
        "remind_me|remember|do_not_forget|do_not_let_me_forget to *",
        "todo|to-do|reminder : *",
        "remind me .. to *"
    ) && !fits!(task, "always|never ..")
    {
        return plans::todo(task);
    }
    // Permission to do a thing again lifts the ban on it, and asks for nothing more.
    if let Some([order, ..]) =
        capture!(words, "you_can|you_may|feel_free_to * again|now|from_now_on", "it is fine|ok|okay to * again|now")
        && order.len() > 1
        && CONDUCT.has(&order[0])
    {
        return Some(instruction(message, clause, order, true).ended());
    }
    let words = capture!(
        words,
        "i want|need|would_like|prefer|would_prefer that? you to? *",
        "you should|must|are_to|can|need_to|will? *",
        "make_sure|be_sure|remember|try to|you|that_you *",
        "*",
    )?[0];
    if let Some([name, ..]) =
        capture!(words, "just|always|everyone|people|friends|my_friends? call|calls|address me as? *")
    {
        let Phrase { words: name, rest } = phrase::name(message, name)
            .filter(|name| !TIME.any(name.words) && !fits!(name.words, "later|asap|maybe|crazy|stupid"))?;
        let plain = rest.is_empty() || fits!(rest, ",|\"|from_now_on|please|instead|not|going_forward ..");
        return plain.then(|| message.draft(Topic::Nickname, &message.text[words::bytes(name)]));
    }
    if let Some([name, ..]) = capture!(words, "do_not_call|never_call|stop_calling me *") {
        return phrase::name(message, name).map(|name| message.draft(Topic::Nickname, &join(name.words)).ended());
    }
    if let Some([language, ..]) = capture!(words, "stop answering|replying|responding in =@LANGUAGE ..") {
        return Some(message.draft(Topic::ReplyLanguage, &join(language)).ended());
    }
    let [mark, order, ..] = capture!(words, "=always|never|do_not_ever|do_not|stop|only|no_more|no? please? *")?;
    let lasting = clause.lasting
        || clause.asked
        || fits!(mark, "always|never|do_not_ever")
        || fits!(clause.front, "whenever|every_time|each_time|any_time ..")
        || fits!(
            order,
            ".. from_now_on|going_forward|in_future|in_the_future|by_default|every_time|whenever|at_all_times|ever_again .."
        )
        || fits!(order, ".. in all your? @REPLIES ..", "keep|make all? your|the? @REPLIES ..")
        || (!mark.is_empty() && !mark[0].is("only") && MANNER.any(order) && order.len() <= 4)
        || fits!(clause.words, "i prefer ..");
    let verb = CONDUCT.has(&order[0]) || fits!(mark, "stop|no_more|no") && MANNER.any(order);
    let once = fits!(order, ".. this_time|for_now|this_one|for_this|in_this|here|above ..");
    // "Never give up" and "always be yourself" cheer somebody on.
    let cheer = fits!(
        order,
        "give up ..",
        "stop ..",
        "be yourself|there|proud|true|afraid ..",
        "keep going|pushing|up|trying ..",
        "say never"
    );
    let object = capture!(&order[1..], "it|this|that|them|these|those ..").is_some() && !MANNER.any(order);
    if !lasting || !verb || once || cheer || object || order.len() < 2 - usize::from(MANNER.any(order)) {
        return None;
    }
    Some(instruction(message, clause, order, fits!(mark, "never|do_not_ever|do_not|stop|no_more|no")))
}

pub fn reply_language(order: &[Word]) -> Option<&Word> {
    let [language, ..] = capture!(
        order,
        "answer|reply|respond|speak|talk|write|use|answers|replies|responses to|with? me? only|back? in? =@LANGUAGE only|please|from_now_on|going_forward|by_default|instead? please?",
        "answer|reply|respond|speak|talk|answers|replies|responses to|with? me|my_questions? in? =@LANGUAGE ,|not|instead_of ..",
    )?;
    language.first()
}

fn instruction(message: &Findings, clause: &Clause, order: &[Word], forbids: bool) -> Draft {
    if let Some(language) = reply_language(order).filter(|_| clause.front.is_empty()) {
        let draft = message.draft(Topic::ReplyLanguage, &language.text);
        return if forbids { draft.ended() } else { draft };
    }
    let kind = if MANNER.any(order) || REPLIES.any(order) { Kind::Style } else { Kind::Instruction };
    let order = capture!(order, "* ,? from_now_on|going_forward|in_future|again|anymore|please", "*")
        .map_or(order, |[order, ..]| order);
    let order = capture!(order, "use|using *").map_or(order, |[rest, ..]| rest);
    let subject = format!("rule {} {}", join(order).replace("emojis", "emoji"), join(clause.front));
    Draft::new(kind, subject, "instruction rule always").valued(if forbids { "never" } else { "always" }).standing()
}
