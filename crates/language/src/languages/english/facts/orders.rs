//! Instructions that outlast the request, and reminders.

use super::{
    clauses::Clause,
    lexicon::*,
    phrase::{self, Phrase},
    plans,
    settings::{self, Setting},
    spells,
};
use crate::{
    claim::{Kind, Stance},
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    matching::words::{self, Word, join},
};

const KEYS: &str = "instruction rule always";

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
        return Some(lifted(message, clause, order));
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
    let [mark, order, ..] =
        capture!(words, "=always|never|do_not_ever|do_not|stop|quit|only|no_more|no_need_to|no? please? *")?;
    let stops = fits!(mark, "stop|quit|no_more");
    let undone = imperative(order).filter(|_| stops);
    let order = undone.as_deref().unwrap_or(order);
    let again = !mark.is_empty() && fits!(order, ".. anymore|any_more");
    let lasting = clause.lasting
        || again
        || (undone.is_some() && !TASK.any(&order[1..]) && !FIXTURE.any(order))
        || (fits!(order, ".. instead ..")
            && fits!(order, "@CONDUCT off? my|all *")
            && order.iter().take(4).any(|word| word.text.ends_with('s')))
        || spells::end(order, message).is_some() && fits!(order, "answer|reply|respond|use|sign|keep ..")
        || clause.asked
        || fits!(mark, "always|never|do_not_ever")
        || fits!(clause.front, "whenever|every_time|each_time|any_time ..")
        || fits!(clause.front, "when you @CONDUCT ..") && WORK.any(clause.front)
        || fits!(
            order,
            ".. from_now_on|going_forward|in_future|in_the_future|by_default|every_time|whenever|at_all_times|ever_again .."
        )
        || fits!(order, ".. in all your? @REPLIES ..", "keep|make all? your|the? @REPLIES ..")
        || (!mark.is_empty() && !mark[0].is("only") && MANNER.any(order) && order.len() <= 4)
        || fits!(clause.words, "i prefer ..");
    let verb = CONDUCT.has(&order[0]) || (stops || fits!(mark, "no")) && (MANNER.any(order) || clause.lasting && stops);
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
    let points = capture!(&order[1..], "it|this|that|them|these|those ..").is_some();
    let object = points && !MANNER.any(order) && !WORK.any(clause.front);
    if !lasting || !verb || once || cheer || object || order.len() < 2 - usize::from(MANNER.any(order)) {
        return None;
    }
    let demand = match () {
        () if stops || again => Demand::Stop,
        () if mark.is_empty() || fits!(mark, "always|only") => Demand::Do,
        () => Demand::Ban,
    };
    Some(instruction(message, clause, order, demand))
}

/// A rule that names the work and not who does it: "reports are always in German".
pub fn convention(words: &[Word]) -> Option<Draft> {
    let [work, rest, ..] = capture!(
        words,
        "my|our|the|all|new? * should|must|are always|never *",
        "my|our|the|all|new? * always|never *"
    )?;
    let verb = &words[words.len() - rest.len() - 2];
    // "Tests are always failing" is a complaint.
    let is_made_so = PREPOSITION.has(&rest[0]) || ["ed", "en"].iter().any(|ending| rest[0].text.ends_with(ending));
    let prescribes = match verb.text.as_str() {
        "should" | "must" => true,
        "are" => is_made_so && !fits!(rest, "broken|delayed ..", "on time"),
        _ => fits!(rest, "need|go|start|end|include|use *"),
    };
    let is_work = work.len() <= 2 && work.last().is_some_and(|word| WORK.has(word)) && !LINK.any(work);
    (prescribes && is_work).then(|| Draft::new(Kind::Instruction, format!("rule {}", join(work)), KEYS))
}

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Do,
    Ban,
    /// A ban on what was asked for or done before.
    Stop,
}

/// "Signing my emails" as "sign my emails".
fn imperative(order: &[Word]) -> Option<Vec<Word>> {
    let stem = order[0].text.strip_suffix("ing")?;
    let undoubled = &stem[..stem.char_indices().last()?.0];
    let verb = [stem, &format!("{stem}e"), undoubled].into_iter().find(|verb| CONDUCT.contains(verb))?.to_owned();
    Some([&[Word { text: verb, ..order[0].clone() }], &order[1..]].concat())
}

/// A ban that is lifted. Of rival values, none is chosen by that.
fn lifted(message: &Findings, clause: &Clause, order: &[Word]) -> Draft {
    let ban = instruction(message, clause, order, Demand::Ban);
    match ban.stance {
        Stance::Ends => Draft { stance: Stance::Sets, standing: false, ..ban },
        _ => ban.ended(),
    }
}

pub fn reply_language(order: &[Word]) -> Option<&Word> {
    let [language, ..] = capture!(
        order,
        "answer|reply|respond|speak|talk|write|use|switch|answers|replies|responses back? to|with? me? only|back? in? =@LANGUAGE only|please|from_now_on|going_forward|by_default|instead? please?",
        "answer|reply|respond|speak|talk|answers|replies|responses to|with? me|my_questions? in? =@LANGUAGE ,|not|instead_of ..",
    )?;
    language.first()
}

/// The order without "from now on", and without the value that it replaces.
fn bare(mut order: &[Word]) -> &[Word] {
    while let Some([kept, ..]) = capture!(
        order,
        "* ,? instead|rather_than|from_now_on|going_forward|in_future|by_default|anymore|any_more ..",
        "* ,? again|please|pls|now|thanks",
        "* , not ..",
    ) {
        order = kept;
    }
    order
}

fn instruction(message: &Findings, clause: &Clause, order: &[Word], demand: Demand) -> Draft {
    let order = bare(order);
    if let Some(language) = reply_language(order).filter(|_| clause.front.is_empty()) {
        let draft = message.draft(Topic::ReplyLanguage, &language.text);
        return if demand == Demand::Do { draft } else { draft.ended() };
    }
    // A rule for one kind of work waits until that work is asked for.
    let standing = !WORK.any(clause.front);
    let kind = if standing && (MANNER.any(order) || REPLIES.any(order)) { Kind::Style } else { Kind::Instruction };
    let draft = |subject: &str| {
        let draft = Draft::new(kind, format!("{} {}", subject.trim_end(), join(clause.front)), KEYS);
        Draft { standing, ..draft }
    };
    match settings::setting(order, demand == Demand::Ban) {
        Some(Setting { subject, value }) => {
            let stance = if demand == Demand::Do { Stance::Sets } else { Stance::Ends };
            Draft { stance, ..draft(&subject).valued(value) }
        }
        None => {
            let value = if demand == Demand::Do { "always" } else { "never" };
            draft(&format!("rule {}", settings::matter(order))).valued(value)
        }
    }
}
