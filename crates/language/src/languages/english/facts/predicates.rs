//! The drafts for what a clause says of a person.

use super::{
    belongings,
    lexicon::*,
    orders,
    person::{self, relative},
    phrase::{self, gist},
    plans,
    speech::{Rule, Speech},
    substance::has_substance,
    tastes,
    titles::{self, Companion},
    whereabouts,
};
use crate::{
    claim::{Kind, Stance},
    drafting::{draft::Draft, findings::Who, topic::Topic},
    matching::{
        pattern::{Table, among},
        words::{self, Word},
    },
};

fn first_draft(table: &Table<Rule>, said: &Speech) -> Option<Draft> {
    table.matches(&said.words).find_map(|(rule, found)| rule(said, found))
}

pub fn drafts(said: &Speech) -> Vec<Draft> {
    let supposed = fits!(&said.words, ".. if|unless ..")
        && !fits!(&said.words, ".. even if ..")
        && !said.habitual
        && !fits!(&said.words, "@LIKE|@DISLIKE|@SHUN|prefer|get ..");
    let jest = fits!(&said.words, ".. just_kidding|jk|in_the_game|in_my_dreams|in_minecraft ..");
    if supposed || jest {
        return Vec::new();
    }
    let negate = |draft: Draft| match draft.value {
        _ if !said.negated => Some(draft),
        Some(_) => Some(draft.ended()),
        None => None,
    };
    let stranger = matches!(said.who, Who::Other { role: None, .. });
    let draft = match [&person::RULES, &belongings::RULES, &whereabouts::RULES]
        .iter()
        .find_map(|rules| first_draft(rules, said))
    {
        Some(draft) => negate(draft),
        None => preferred_language(said)
            .or_else(|| first_draft(&tastes::RULES, said))
            .or_else(|| first_draft(&plans::RULES, said).and_then(negate)),
    };
    // Of a bare name only the plainest things are taken: the rest is as likely to be from a textbook.
    let plain = |draft: &Draft| {
        !stranger
            || said.message.note
            || said.clause.asked
            || draft.standing
            || (draft.value.is_some() && !draft.subject.starts_with("having"))
            || draft.kind == Kind::Relationship
    };
    let Some(mut draft) = draft.filter(|draft| plain(draft) && has_substance(draft, said)) else { return Vec::new() };
    if let Some(each) = listed(said, &draft) {
        return each.into_iter().map(|draft| qualified(draft, said)).collect();
    }
    let mut drafts = Vec::new();
    if let Some(Companion { draft: other, bytes }) = titles::companion(said, &draft).filter(|_| !said.negated) {
        draft.omit = Some(bytes);
        drafts.push(other);
    }
    drafts.insert(0, without_former(draft, &said.words));
    if let Who::Other { role: Some(role), name: Some(name) } = &said.who {
        let link = relative(role, name).link;
        drafts[0].introduces = link;
    }
    drafts.into_iter().map(|draft| qualified(draft, said)).collect()
}

fn preferred_language(said: &Speech) -> Option<Draft> {
    let [rest, ..] = capture!(&said.words, "prefer|want|like *").filter(|_| said.who == Who::Me && !said.negated)?;
    let language = orders::reply_language(rest).filter(|_| REPLIES.has(&rest[0]))?;
    Some(said.draft(Topic::ReplyLanguage, &language.text))
}

/// Applies what the rest of the clause says of when, how surely and of whom it holds.
fn qualified(mut draft: Draft, said: &Speech) -> Draft {
    let front = said.clause.front;
    let scoped = fits!(front, "when|whenever|while|during|on|at|in|for|every ..")
        && !TIME.any(front)
        && !front.iter().any(Word::has_digit)
        || PERIOD.any(front) && draft.tense.is_none();
    if scoped && draft.value.is_some() && !draft.subject.starts_with("preferred") {
        draft.subject = format!("{} {}", draft.subject, gist(front));
    }
    if said.former {
        draft = match draft.value {
            Some(_) => draft.ended(),
            None => Draft { subject: format!("former {}", draft.subject), link: None, ..draft },
        };
    }
    if said.hedged {
        draft = draft.hedged();
    }
    match &said.who {
        // Who somebody is to the speaker, or that a pet is gone, is a fact about the speaker.
        Who::Other { .. }
            if draft.kind == Kind::Relationship
                && said.words[0].is("be")
                && !fits!(&said.words, "be married|engaged|dating ..") =>
        {
            draft
        }
        Who::Other { role: Some(role), .. }
            if draft.subject.strip_prefix("has ").is_some_and(|pet| PET.contains(pet))
                && role.split(' ').any(|word| PET.contains(word)) =>
        {
            draft
        }
        Who::Other { role: Some(role), name } => {
            // One may have several sisters, so a name tells them apart.
            let owner = name.as_ref().filter(|_| !SOLE_KIN.contains(role)).unwrap_or(role);
            let many = name.is_none() && among(role, "friend colleague coworker cousin neighbour neighbor client");
            let is_family = !role.split(' ').any(|word| ACQUAINTANCE.contains(word));
            let draft = Draft { value: draft.value.filter(|_| !many), standing: draft.standing && is_family, ..draft };
            draft.about(owner, name.as_deref())
        }
        Who::Other { name: Some(name), .. } => draft.about(name, None),
        _ => draft,
    }
}

/// "Berlin, not Paris" is stored as Berlin.
pub fn without_former(mut draft: Draft, words: &[Word]) -> Draft {
    let replaced = capture!(words, "* =,_not|instead_of|rather_than|(_not|(_was|,_no_longer|now_not *")
        .or(capture!(words, "* =not *")
            .filter(|[kept, ..]| kept.last().is_some_and(|word| word.has_digit() || word.capital)));
    if let Some([_, joint, rest, _]) = replaced.filter(|_| draft.value.is_some() && draft.stance != Stance::Ends) {
        let start = if joint[0].is("now") { joint[0].bytes.end } else { joint[0].bytes.start };
        draft.omit.get_or_insert(start..words::bytes(rest).end);
    }
    draft
}

/// "Allergic to nuts and shellfish" as a claim each, so that either can change alone.
fn listed(said: &Speech, draft: &Draft) -> Option<Vec<Draft>> {
    const PAIRS: &str = "chips roll cheese pepper white blues tonic dragons crafts";
    let topic = match draft.value.as_deref()? {
        "allergic" => Topic::Allergy,
        "likes" => Topic::Likes,
        "dislikes" => Topic::Dislikes,
        _ => return None,
    };
    let [list, ..] = capture!(&said.words, "be allergic to *", "@LIKE|@DISLIKE *")?;
    let items: Vec<&[Word]> =
        list.split(|word| fits!(std::slice::from_ref(word), ",|and|or")).filter(|item| !item.is_empty()).collect();
    let longest = if topic == Topic::Allergy { 2 } else { 1 };
    let plain =
        |item: &&[Word]| item.len() <= longest && !item.iter().any(|word| phrase::is_little(word) || word.is_mark());
    let pair = topic != Topic::Allergy
        && (among(&list.last()?.text, PAIRS) || list.iter().all(|word| word.capital || word.is("and")));
    let each = |item: &&[Word]| Draft {
        omit: Some(words::bytes(list)),
        instead: format!(" {}", said.written(item)),
        ..said.draft(topic, &words::join(item))
    };
    ((2..=4).contains(&items.len()) && items.iter().all(plain) && !pair).then(|| items.iter().map(each).collect())
}
