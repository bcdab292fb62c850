//! What one request asks for, and links that keep its token and its scope.

use super::http::Fields;
use crate::{
    Code, Engine, Error, Result,
    memory::browse::{pages::Paging, scopes::Scopes},
    model::{id::Id, ports::Millis, records::item::Item, row::word_enum, scope::Scope, time},
};
use maud::{Markup, html};

word_enum! {
    View {
        Overview = "overview",
        Memories = "memories",
        Messages = "messages",
        Search = "search",
        Item = "item",
        Forget = "forget",
        Conflicts = "conflicts",
        Injections = "injections",
        Entities = "entities",
    }
}

pub struct Visit<'a> {
    pub engine: &'a Engine,
    pub query: Fields,
    /// The tab has none.
    token: Option<&'a str>,
    pub scopes: Scopes,
}

impl<'a> Visit<'a> {
    pub async fn begin(engine: &'a Engine, query: &str, token: Option<&'a str>) -> Result<Self> {
        let query = Fields::read(query);
        let scopes = engine.browse().scopes(query.get("scope")).await?;
        Ok(Self { engine, query, token, scopes })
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
        self.engine.browse().original(&self.scopes, id).await
    }

    /// The fields that lead to `view` of `scope`.
    pub fn fields<'b>(&'b self, scope: Option<&'b Scope>, view: View) -> Vec<(&'b str, &'b str)> {
        let fields = [("view", Some(view.word())), ("scope", scope.map(Scope::key)), ("token", self.token)];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub fn link_in(&self, scope: Option<&Scope>, view: View, more: &[(&str, &str)]) -> String {
        let fields = self.fields(scope, view).into_iter().chain(more.iter().copied());
        let mut link = form_urlencoded::Serializer::for_suffix("?".to_owned(), 1);
        link.extend_pairs(fields.filter(|(_, value)| !value.is_empty())).finish()
    }

    pub fn link(&self, view: View, more: &[(&str, &str)]) -> String {
        self.link_in(self.scopes.chosen(), view, more)
    }

    pub fn link_to(&self, id: Id) -> String {
        self.link(if id.node().is_some() { View::Entities } else { View::Item }, &[("id", &id.to_string())])
    }

    /// The page of a list that is asked for. `row` takes only the ids of that list.
    pub fn paging(&self, row: fn(Id) -> Option<i64>, size: usize) -> Result<Paging> {
        let read = |id| Id::parse(id).and_then(row).ok_or_else(|| Error::input("`before` is not an id from this list"));
        Ok(Paging { before: self.query.get("before").map(read).transpose()?, size })
    }

    pub fn day(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y")
    }

    pub fn moment(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y, %H:%M")
    }

    fn time(&self, at: Millis, format: &str) -> Markup {
        html! { time datetime=(time::iso(at)) { (time::zoned(at, &self.engine.settings().zone).strftime(format)) } }
    }
}
