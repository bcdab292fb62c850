//! All about one entity, and all the entities of a kind, as entries of a block.

use super::{
    Hit, Query,
    answer::Answer,
    hit::Told,
    outdated::{Ended, is_outlived},
    sources::add_sources,
};
use crate::{
    Result,
    memory::entities::directory::{self, Directory, Known},
    model::{id::Id, records::item::Item, scope::ScopeId, sorting::sort_by_key},
    store::Db,
};
use language::{cues::Cues, names::Haystack, passages::sentences, prompt, requests::Request, terms::terms, text};
use std::cmp::Reverse;

const FACTS: usize = 15;
const MENTIONS: usize = 3;
const MEMBERS: usize = 25;
const SENTENCE_CHARS: usize = 160;

/// Those of `ids` that may be shown, newest first. Each message is cut to its first sentence that names the entity.
async fn naming(db: Db<'_>, known: &Known, ids: &[Id], query: &Query<'_>) -> Result<Vec<Hit>> {
    let items = db.items(&[known.node.scope], ids).await?.into_iter().map(|item| item.at(query.now));
    let is_shown = |item: &Item| {
        (query.filter)(item)
            && *item.text() != *query.text.trim()
            && item.memory().is_none_or(|memory| !memory.is_outdated() && !memory.session_only)
    };
    let names = known.all_names();
    let hit = |item: Item| {
        let mut naming = sentences(item.text());
        naming.retain(|bytes| {
            item.memory().is_none() && names.iter().any(|name| Haystack::new(&item.text()[bytes.clone()]).has(name))
        });
        let bytes = naming.first().cloned().unwrap_or(0..item.text().len());
        let mut hit = Hit::given(item, bytes, &format!("names {}", known.node.name));
        hit.shorten(4 * SENTENCE_CHARS);
        hit
    };
    let mut hits = Vec::from_iter(items.filter(is_shown).map(hit));
    let ended = Ended::read(db, &hits, query.now).await?;
    for hit in hits.iter_mut().filter(|hit| !is_outlived(hit)) {
        hit.outdated = ended
            .bytes(hit.item.id())
            .iter()
            .any(|bytes| bytes.start < hit.passage.end && hit.passage.start < bytes.end);
    }
    sort_by_key(&mut hits, |hit| Reverse((hit.item.time(), hit.item.id())));
    add_sources(db, &mut hits).await.map(|()| hits)
}

/// The current facts and the latest mentions of whoever the request is wholly about.
pub async fn about(db: Db<'_>, scope: ScopeId, request: &Request, query: &Query<'_>) -> Result<Answer> {
    let (directory, mut answer) = (Directory::load_for(db, scope, query.text).await?, Answer::default());
    // "Who is my dentist?" is after a name, and not all that is known of them.
    let asks_who = prompt::expected_cue(&query.text.to_lowercase()) == Some(Cues::NAMES);
    let meant = Vec::from_iter(directory.maybe_named_in(query.text).into_iter().filter(|known| {
        let names = if asks_who { vec![known.node.name.clone()] } else { known.all_names() };
        let own = terms(&known.roles().filter(|_| !asks_who).fold(names.join(" "), |all, role| all + " " + role));
        request.narrowing.iter().all(|term| own.contains(term))
    }));
    for known in &meant {
        let facts = db.naming(&known.node, true, FACTS + 1).await?;
        answer.has_more |= facts.len() > FACTS;
        let facts = naming(db, known, &facts[..facts.len().min(FACTS)], query).await?;
        let mut mentions = naming(db, known, &db.naming(&known.node, false, FACTS + MENTIONS).await?, query).await?;
        mentions.retain(|mention| {
            !mention.outdated && !facts.iter().any(|fact| fact.sources.contains(&mention.sources[0]))
        });
        mentions.truncate(MENTIONS.max(FACTS.saturating_sub(facts.len()) / 2));
        // Two of one name are told apart by what they are to the speaker.
        let role = known.roles().next().filter(|_| meant.len() > 1);
        let labelled = |hit: Hit| match role {
            Some(role) => {
                Hit { told: Some(Told { id: None, remark: format!("of the {role}"), text: hit.quote() }), ..hit }
            }
            None => hit,
        };
        answer.hits.extend(facts.into_iter().chain(mentions.into_iter().rev()).map(labelled));
    }
    Ok(Answer { rest: Some("entity_graph"), ..answer })
}

/// One entry for an entity: its name, with the latest fact on it or else its first mention.
async fn member(db: Db<'_>, known: &Known, query: &Query<'_>) -> Result<Option<Hit>> {
    let first = naming(db, known, db.first_naming(&known.node).await?.as_slice(), query).await?.pop();
    let latest = naming(db, known, &db.naming(&known.node, true, MENTIONS).await?, query).await?;
    // One that gives only the role may mean whoever has that now.
    let latest = latest.into_iter().find(|fact| Haystack::new(fact.item.text()).has(&known.node.name));
    let Some(shown) = latest.as_ref().or(first.as_ref()) else { return Ok(None) };
    let mut sources = Vec::from_iter(first.iter().chain(&latest).filter_map(|hit| hit.sources.first().cloned()));
    sources.dedup();
    let remark = format!("on {}{}", known.node.name, if shown.outdated { ", since superseded" } else { "" });
    let told = Told { id: None, remark, text: text::clip(&shown.quote(), SENTENCE_CHARS) };
    Ok(Some(Hit {
        outdated: shown.outdated,
        ..Hit::told(shown.item.clone(), told, sources, "is of the kind asked about")
    }))
}

/// Every entity of the kind that the request names, in the order in which they came up.
pub async fn members(db: Db<'_>, scope: ScopeId, request: &Request, query: &Query<'_>) -> Result<Answer> {
    let known = directory::known(db, scope).await?;
    let kinds = directory::kind_terms(&known);
    // In "which books did the kids like?" the first noun is the kind.
    let kind = request.narrowing.iter().take(2).find(|term| kinds.iter().any(|kind| kind.contains(term)));
    let is_member = |place: &usize| kind.is_some_and(|term| kinds[*place].contains(term));
    let (places, mut hits) = (Vec::from_iter((0..kinds.len()).filter(is_member)), Vec::new());
    for &place in &places[places.len().saturating_sub(MEMBERS)..] {
        hits.extend(member(db, &known[place], query).await?);
    }
    Ok(Answer { hits, is_whole: false, rest: Some("entity_list"), has_more: places.len() > MEMBERS })
}
