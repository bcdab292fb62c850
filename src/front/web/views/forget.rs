//! The page that shows all that a forgetting would erase, before anything is.

use crate::{
    Code, Error, Result,
    front::{
        api::forget::{Counts, parts},
        web::{
            entries::list_of,
            filter,
            forms::{self, Action, button, changing},
            frame::Page,
            http::Fields,
            notice::Done,
            parts::{card, empty, heading, number},
            visit::{View, Visit},
        },
    },
    memory::{
        browse::pages::Paging,
        curate::{Consent, Outcome, Report, Wish},
        forget::Part,
    },
    model::{id::Id, limits, records::memory::Status},
};
use language::text;
use maud::{Markup, html};
use std::collections::HashSet;

/// How many of the items that were chosen are listed, and how many of those that go with them.
const LISTED: usize = 200;

pub struct Chosen {
    ids: Vec<Id>,
    /// They are those of messages, and stand for their conversations.
    is_conversation: bool,
}

impl Chosen {
    pub fn named_in(fields: &Fields) -> Result<Self> {
        let conversation = fields.get("conversation");
        let named = conversation.map_or_else(|| fields.all("id"), |id| vec![id]);
        limits::IDS.check(named.len())?;
        let ids = named.into_iter().map(|id| Id::parse(id).ok_or_else(|| Error::no_such("memory", id)));
        Ok(Self { ids: ids.collect::<Result<_>>()?, is_conversation: conversation.is_some() })
    }

    fn fields(&self) -> Vec<(&'static str, String)> {
        self.ids.iter().map(|id| (if self.is_conversation { "conversation" } else { "id" }, id.to_string())).collect()
    }
}

/// What is gone already is passed over, and the report is empty if all is.
pub async fn carry_out(visit: &Visit<'_>, chosen: &Chosen, consent: Consent) -> Result<Report> {
    let (browse, mut tries) = (visit.engine.browse(), 0);
    loop {
        let stored = browse.stored(&visit.scopes, &chosen.ids).await?;
        let mut found = Vec::from_iter(stored.iter().map(|item| (item.id().to_string(), item.scope())));
        for id in chosen.ids.iter().filter(|id| id.node().is_some()).map(Id::to_string) {
            found.extend(browse.subject(&visit.scopes, &id).await.ok().map(|subject| (id, subject.node.scope)));
        }
        let scopes = HashSet::<_>::from_iter(found.iter().map(|(_, scope)| *scope));
        let accesses = scopes.into_iter().map(|scope| visit.access_to(scope)).collect::<Result<Vec<_>>>()?;
        let wish = match (found.first(), chosen.is_conversation) {
            (None, _) => return Ok(Report::default()),
            (Some((id, _)), true) => Wish { conversation: Some(id), consent, ..Wish::default() },
            _ => Wish { ids: found.iter().map(|(id, _)| id.as_str()).collect(), consent, ..Wish::default() },
        };
        match visit.engine.curate().forget(&accesses, &wish).await {
            // Another request has got there first.
            Err(error) if error.code == Code::NotFound && tries == 0 => tries += 1,
            Ok(Outcome::Unclear(_)) => return Err(Error::internal("an id gave candidates")),
            Ok(Outcome::Found(report)) => return Ok(report),
            Err(error) => return Err(error),
        }
    }
}

async fn listed(visit: &Visit<'_>, title: &str, parts: &[&Part]) -> Result<Markup> {
    let items = Vec::from_iter(parts.iter().take(LISTED).map(|part| part.shown()));
    let content = html! {
        @if parts.iter().any(|part| part.cuts.is_some()) { p.quiet { "Of a longer text, only the words shown go." } }
        (list_of(visit, &items).await?)
        @if parts.len() > LISTED { p { "And " (number((parts.len() - LISTED) as i64)) " more." } }
    };
    Ok(html! { @if !parts.is_empty() { (card(title, None, content)) } })
}

/// All that fits the filter of the list that led here, and whether that is more than one forgetting takes.
async fn filtered(visit: &Visit<'_>) -> Result<(Chosen, bool)> {
    let list = Fields::read(&visit.back);
    let filter = filter::read(visit, &list).await?;
    let page = visit.engine.browse().items(&visit.scopes, &filter, Paging::first(limits::IDS.most)).await?;
    Ok((Chosen { ids: page.rows.iter().map(|item| item.id()).collect(), is_conversation: false }, page.next.is_some()))
}

fn choice(visit: &Visit, chosen: &Chosen, typed: Option<&str>) -> Markup {
    let named = chosen.fields();
    let fields = named.iter().map(|(name, id)| (*name, id.as_str())).chain(typed.map(|typed| ("text", typed)));
    let buttons = html! {
        @if typed.is_some() { (button(Action::Return, "", "Cancel")) }
        @else if let (true, [id]) = (visit.back.is_empty(), &chosen.ids[..]) { a.button href=(visit.link_to(*id)) { "Cancel" } }
        @else { a.button href=(visit.link_back(&[])) { "Cancel" } }
        (button(Action::Forget, "primary danger", "Forget for good"))
    };
    let ids = Vec::from_iter(named.iter().map(|(_, id)| id.as_str())).join(" ");
    let line = format!("forget {}{ids} --yes", if chosen.is_conversation { "--scope all --conversation " } else { "" });
    html! { (changing(visit, "buttons foot", &Vec::from_iter(fields), buttons)) (forms::read_only(visit, &[line])) }
}

/// `typed` is a correction that has not been saved.
pub async fn confirm(visit: &Visit<'_>, fields: &Fields, typed: Option<&str>) -> Result<Page> {
    let (chosen, has_more) =
        if fields.get("all").is_some() { filtered(visit).await? } else { (Chosen::named_in(fields)?, false) };
    let report = carry_out(visit, &chosen, Consent::None).await?;
    if report.is_empty() {
        let is_gone = !chosen.ids.is_empty();
        let content = html! {
            h1.unseen { "Forget" }
            @if is_gone { (empty("It has been forgotten", "There is nothing left to erase.")) }
            @else { (empty("Nothing is selected", "Tick the boxes of what is to be forgotten.")) }
            p.pager { a.button href=(visit.link_back(&[("id", ""), ("turn", "")])) { "Back to the list" } }
        };
        return Ok(Page { done: is_gone.then_some(Done::Already), ..Page::new(View::Forget, "Forget", content) });
    }
    let is_named = |part: &&Part| !chosen.is_conversation && chosen.ids.contains(&part.item.id());
    let (named, others): (Vec<_>, Vec<_>) = parts(&report).into_iter().partition(is_named);
    let others_title = match named.len() {
        0 => "What goes".to_owned(),
        count => format!(
            "{} with {}",
            text::count(others.len(), "item goes", "items go"),
            if count == 1 { "it" } else { "them" }
        ),
    };
    let wordings =
        others.iter().chain(&named).filter_map(|part| part.item.memory()).filter(|it| it.status == Status::Revised);
    let mut staying = visit.engine.browse().corrections_of(&Vec::from_iter(wordings.take(LISTED))).await?;
    staying.retain(|item| report.erasures.iter().all(|erasure| !erasure.takes_all_of(item.id())));
    let lead = format!("This erases {} from Keepsake’s store, for good.", Counts::of(&report).in_words());
    let content = html! {
        (heading(if named.len() > 1 { "Forget these?" } else { "Forget this?" }, &lead))
        @if has_more { p.notice.warn { "More fit the filter. These are the latest " (number(chosen.ids.len() as i64)) "." } }
        @if named.iter().any(|part| visit.scopes.get(part.item.scope()).is_some_and(|scope| scope.is_shared())) {
            p.notice { "Of a shared copy, only the copy goes. Its original stays." }
        }
        .stack {
            (listed(visit, "What you chose", &named).await?)
            (listed(visit, &others_title, &others).await?)
            @if !staying.is_empty() { (card("Your corrections stay, unless you forget them too", None, list_of(visit, &staying).await?)) }
            (choice(visit, &chosen, typed))
        }
    };
    Ok(Page::new(View::Forget, "Forget", content))
}
