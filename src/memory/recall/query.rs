//! What is asked, by whom, and within which limits.

use crate::{
    Result,
    model::{
        id,
        ports::Millis,
        records::{item::Item, selection::Selection},
        scope::{Access, ScopeId},
    },
    store::Db,
};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub text: &'a str,
    pub access: &'a Access,
    pub now: Millis,
    pub limit: usize,
    /// The host's key for the chat that asks.
    pub session: Option<&'a str>,
    /// The ids, in that chat, of messages that the model can see anyway.
    pub in_context: &'a [String],
    /// The earlier blocks that it can still see.
    pub given_before: &'a str,
    pub filter: &'a dyn Fn(&Item) -> bool,
    /// Rank only these memories, so that nothing else can crowd them out. `filter` still has the last word.
    pub among: Option<Selection<'a>>,
    /// Counts as a time that the text names.
    pub during: Option<&'a Range<Millis>>,
    pub by_meaning: bool,
}

impl<'a> Query<'a> {
    pub fn new(text: &'a str, access: &'a Access, now: Millis, limit: usize) -> Self {
        Self {
            text,
            access,
            now,
            limit,
            session: None,
            in_context: &[],
            given_before: "",
            filter: &|_| true,
            among: None,
            during: None,
            by_meaning: true,
        }
    }

    /// The rows of the messages that the model can see anyway.
    pub(super) async fn in_view(&self, db: Db<'_>, scopes: &[ScopeId]) -> Result<Vec<i64>> {
        let key = self.session.unwrap_or_default();
        let digests: Vec<String> = self.in_context.iter().map(|source| id::digest(key, source)).collect();
        db.message_ids(scopes, &digests).await
    }
}
