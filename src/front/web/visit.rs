//! What one request asks for, and links that keep its token, its scope and the list that it came from.

use super::http::{Fields, encode};
use crate::{
    Code, Engine, Error, Result,
    memory::browse::{
        pages::{Cursor, Paging, place_of},
        scopes::Scopes,
    },
    model::{
        id::Id,
        ports::Millis,
        records::item::Item,
        row::word_enum,
        scope::{Access, Scope, ScopeId},
        time,
    },
};
use maud::{Markup, html};

word_enum! {
    View {
        Overview = "overview",
        Memories = "memories",
        Conversations = "conversations",
        Messages = "messages",
        People = "entities",
        Agenda = "agenda",
        Conflicts = "conflicts",
        Trial = "try",
        Injections = "injections",
        Totals = "totals",
        Scopes = "scopes",
        Search = "search",
        Item = "item",
        Forget = "forget",
    }
}

/// The id of the message that a link into a transcript leads to.
pub const ANCHOR: &str = "found";

pub struct Visit<'a> {
    pub engine: &'a Engine,
    pub query: Fields,
    /// The tab has none.
    token: Option<&'a str>,
    pub scopes: Scopes,
    /// The query of the list to come back to: this one, or the one that led here.
    pub back: String,
}

/// The fields that say where a page is.
fn place(query: &Fields) -> impl Iterator<Item = (&str, &str)> {
    query.iter().filter(|(name, _)| !["token", "done", "back"].contains(name))
}

pub fn cursor_text(Cursor { at, row }: Cursor) -> String {
    format!("{at}_{row}")
}

impl<'a> Visit<'a> {
    pub async fn begin(engine: &'a Engine, query: &str, token: Option<&'a str>) -> Result<Self> {
        let query = Fields::read(query);
        let scopes = engine.browse().scopes(query.get("scope")).await?;
        let back = match query.get("view").and_then(View::from_word) {
            Some(View::Item | View::Forget) => query.get("back").unwrap_or_default().to_owned(),
            Some(_) => encode(place(&query)),
            None => encode([("view", View::Overview.word())].into_iter().chain(place(&query))),
        };
        Ok(Self { engine, query, token, scopes, back })
    }

    pub fn check_scope(&self) -> Result<()> {
        match (self.query.get("scope"), self.scopes.chosen()) {
            (Some(_), None) => Err(Error::new(Code::NotFound, "there is no such scope")),
            _ => Ok(()),
        }
    }

    /// The tab's cookie allows reading only.
    pub fn in_tab(&self) -> bool {
        self.token.is_none()
    }

    pub async fn item(&self, id: &str) -> Result<Item> {
        self.engine.browse().item(&self.scopes, id).await
    }

    pub fn access_to(&self, scope: ScopeId) -> Result<Access> {
        self.scopes.access_to(scope).ok_or_else(|| Error::internal("an item has no scope"))
    }

    /// The fields that lead to `view` of `scope`.
    pub fn fields<'b>(&'b self, scope: Option<&'b Scope>, view: View) -> Vec<(&'b str, &'b str)> {
        let fields = [("view", Some(view.word())), ("scope", scope.map(Scope::key)), ("token", self.token)];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub fn link_in(&self, scope: Option<&Scope>, view: View, more: &[(&str, &str)]) -> String {
        format!("?{}", encode(self.fields(scope, view).into_iter().chain(more.iter().copied())))
    }

    pub fn link(&self, view: View, more: &[(&str, &str)]) -> String {
        self.link_in(self.scopes.chosen(), view, more)
    }

    /// The list that led here, or this one. The fields in `changed` replace its own.
    pub fn link_back(&self, changed: &[(&str, &str)]) -> String {
        if self.back.is_empty() {
            return self.link(View::Memories, changed);
        }
        let back = Fields::read(&self.back);
        let kept = place(&back).filter(|(name, _)| changed.iter().all(|(other, _)| other != name));
        format!("?{}", encode(kept.chain(changed.iter().copied()).chain(self.token.map(|token| ("token", token)))))
    }

    /// The page on which a memory or a message is changed.
    pub fn link_to_item(&self, id: Id, more: &[(&str, &str)]) -> String {
        self.link(View::Item, &[&[("id", id.to_string().as_str()), ("back", &self.back)], more].concat())
    }

    /// A message opens inside its conversation.
    pub fn link_to(&self, id: Id) -> String {
        match id {
            Id::Node(_) => self.link(View::People, &[("id", &id.to_string())]),
            Id::Message(_) => format!("{}#{ANCHOR}", self.link(View::Conversations, &[("id", &id.to_string())])),
            _ => self.link_to_item(id, &[]),
        }
    }

    /// The page of a list that is asked for. `before` is a place in it, or the id of an item there.
    pub async fn paging(&self, size: usize) -> Result<Paging> {
        let Some(before) = self.query.get("before") else { return Ok(Paging::first(size)) };
        let place =
            before.split_once('_').and_then(|(at, row)| Some(Cursor { at: at.parse().ok()?, row: row.parse().ok()? }));
        let after = match place.filter(|place| [place.at, place.row].iter().all(|number| time::ALWAYS.contains(number)))
        {
            Some(place) => place,
            None => {
                place_of(&self.item(before).await.map_err(|_| Error::input("`before` is not an id from this list"))?)
            }
        };
        Ok(Paging { after: Some(after), size })
    }

    pub fn day(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y")
    }

    pub fn moment(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y, %H:%M")
    }

    pub fn time(&self, at: Millis, format: &str) -> Markup {
        html! { time datetime=(time::iso(at)) { (time::zoned(at, &self.engine.settings().zone).strftime(format)) } }
    }
}
