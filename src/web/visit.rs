//! What one request asks for, and links that keep its token and its scope.

use super::{guard::Admitted, http::Fields};
use crate::{
    Code, Engine, Error, Result,
    id::Id,
    ports::Millis,
    scope::{Access, Scope},
    store::{db::word_enum, items::Item, scopes::ScopeId},
    time,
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
    pub token: Option<&'a str>,
    /// Every scope, the owner's first and then the largest.
    pub scopes: Vec<(ScopeId, Scope)>,
    /// The one scope to show, if not all.
    pub chosen: Option<(ScopeId, Scope)>,
    pub conflicts: i64,
}

impl<'a> Visit<'a> {
    pub async fn begin(engine: &'a Engine, request: &'a Admitted) -> Result<Self> {
        let query = Fields::read(&request.query);
        let (scopes, chosen, conflicts) = engine
            .store
            .read(async |db| {
                let scopes = db.scopes_by_size().await?;
                let chosen = scopes.iter().find(|(_, scope)| query.get("scope") == Some(scope.key())).cloned();
                let conflicts = db.count_conflicts(&ids(&scopes, &chosen)).await?;
                Ok((scopes, chosen, conflicts))
            })
            .await?;
        Ok(Self { engine, query, token: request.token.as_deref(), scopes, chosen, conflicts })
    }

    pub fn check_scope(&self) -> Result<()> {
        match (self.query.get("scope"), &self.chosen) {
            (Some(_), None) => Err(Error::new(Code::NotFound, "there is no such scope")),
            _ => Ok(()),
        }
    }

    /// The tab's cookie allows reading only.
    pub fn in_tab(&self) -> bool {
        self.token.is_none()
    }

    pub fn shown(&self) -> Vec<ScopeId> {
        ids(&self.scopes, &self.chosen)
    }

    /// An id names its item whichever scope is chosen.
    pub fn everywhere(&self) -> Vec<ScopeId> {
        ids(&self.scopes, &None)
    }

    pub fn scope(&self, id: ScopeId) -> Option<&Scope> {
        self.scopes.iter().find(|(other, _)| *other == id).map(|(_, scope)| scope)
    }

    /// A shared copy stands for its original, which has the sources and takes the changes.
    pub async fn item(&self, id: &str) -> Result<Item> {
        let scopes = self.everywhere();
        self.engine.store.read(async |db| db.original(&scopes, db.item(&scopes, id).await?).await).await
    }

    pub fn access_to(&self, item: &Item) -> Result<Access> {
        self.scope(item.scope()).cloned().map(Access::over).ok_or_else(|| Error::internal("an item has no scope"))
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
        self.link_in(self.chosen_scope(), view, more)
    }

    pub fn link_to(&self, id: Id) -> String {
        self.link(if id.node().is_some() { View::Entities } else { View::Item }, &[("id", &id.to_string())])
    }

    pub fn chosen_scope(&self) -> Option<&Scope> {
        self.chosen.as_ref().map(|(_, scope)| scope)
    }

    /// The row before which this page of a list starts.
    pub fn before(&self, row: fn(Id) -> Option<i64>) -> Result<Option<i64>> {
        let read = |id| Id::parse(id).and_then(row).ok_or_else(|| Error::input("`before` is not an id from this list"));
        self.query.get("before").map(read).transpose()
    }

    pub fn day(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y")
    }

    pub fn moment(&self, at: Millis) -> Markup {
        self.time(at, "%-d %b %Y, %H:%M")
    }

    fn time(&self, at: Millis, format: &str) -> Markup {
        html! { time datetime=(time::iso(at)) { (time::zoned(at, &self.engine.settings.zone).strftime(format)) } }
    }
}

fn ids(scopes: &[(ScopeId, Scope)], chosen: &Option<(ScopeId, Scope)>) -> Vec<ScopeId> {
    if chosen.is_some() { chosen.as_slice() } else { scopes }.iter().map(|(id, _)| *id).collect()
}
