//! Forgetting a conversation, or a period.

use crate::{
    Error, Result,
    memory::{
        forget::{Reach, copies::PAGE},
        recall,
    },
    model::{
        id::Id,
        limits,
        ports::Millis,
        records::{item::Item, session::past_key},
        scope::ScopeId,
        time::ALWAYS,
    },
    store::{Db, stretches::Stretch},
};
use jiff::tz::TimeZone;
use std::ops::Range;

/// The word for the conversation in which it is said.
pub const THIS: &str = "this";

enum Conversation<'a> {
    /// A chat since it was last reset.
    Current(&'a str),
    /// A chat's key, a session's id, or the id of a message in it.
    Named(&'a str),
}

pub struct Bounds<'a> {
    conversation: Option<Conversation<'a>>,
    period: Option<Range<Millis>>,
}

impl Conversation<'_> {
    async fn find(&self, db: Db<'_>, scope: ScopeId) -> Result<Option<Stretch>> {
        let whole =
            |sessions: Vec<i64>| (!sessions.is_empty()).then_some(Stretch { period: ALWAYS, sessions: Some(sessions) });
        let name = match *self {
            Self::Current(chat) => return Ok(whole(db.sessions_since_reset(scope, chat).await?)),
            Self::Named(name) => name,
        };
        let keyed = [db.session_ids(&[scope], name).await?, db.session_ids(&[scope], &past_key(name)).await?].concat();
        match db.read_id(&[scope], name).await?.filter(|_| keyed.is_empty()) {
            Some(Id::Session(row)) => {
                Ok(whole(Vec::from_iter(db.session(scope, row).await?.map(|session| session.id))))
            }
            Some(Id::Message(row)) => {
                let Some(message) = db.messages(&[scope], &[row]).await?.pop() else { return Ok(None) };
                let episode = db
                    .episode_at(scope, message.session, message.turn)
                    .await?
                    .filter(|it| it.turns().contains(&message.turn));
                let period = episode.map_or(ALWAYS, |episode| episode.began_at..episode.ended_at + 1);
                Ok(Some(Stretch { period, sessions: Some(vec![message.session]) }))
            }
            _ => Ok(whole(keyed)),
        }
    }
}

impl<'a> Bounds<'a> {
    pub fn read(
        conversation: Option<&'a str>,
        period: Option<&str>,
        chat: Option<&'a str>,
        now: Millis,
        zone: &TimeZone,
    ) -> Result<Self> {
        let find = |name: &'a str| match chat {
            _ if !name.eq_ignore_ascii_case(THIS) => Ok(Conversation::Named(name)),
            Some(chat) => Ok(Conversation::Current(chat)),
            None => Err(Error::input("there is no conversation here; give its name, or the id of a message in it")),
        };
        let period = period.map(|text| recall::period(text, now, zone)).transpose()?;
        Ok(Self { conversation: conversation.map(find).transpose()?, period: period.map(|period| period.times) })
    }

    /// The scopes that have the conversation, each with the stretch to keep to, if there are bounds at all.
    pub async fn in_each(&self, db: Db<'_>, scopes: &[ScopeId]) -> Result<Vec<(ScopeId, Option<Stretch>)>> {
        let Some(conversation) = &self.conversation else {
            let within = || self.period.clone().map(|period| Stretch { period, sessions: None });
            return Ok(scopes.iter().map(|&scope| (scope, within())).collect());
        };
        let (mut found, Range { start, end }) = (Vec::new(), self.period.clone().unwrap_or(ALWAYS));
        for &scope in scopes {
            if let Some(Stretch { period, sessions }) = conversation.find(db, scope).await? {
                found.push((scope, Some(Stretch { period: period.start.max(start)..period.end.min(end), sessions })));
            }
        }
        match conversation {
            Conversation::Named(name) if found.is_empty() => Err(Error::no_such("conversation", name)),
            _ => Ok(found),
        }
    }
}

/// Refuses more than one forgetting may take.
pub async fn items(db: Db<'_>, scope: ScopeId, ids: Vec<Id>) -> Result<Vec<Item>> {
    if ids.len() > limits::FORGETTING.most {
        return Err(limits::FORGETTING.refusal());
    }
    let mut items = Vec::new();
    for page in ids.chunks(PAGE) {
        items.extend(db.items(&[scope], page).await?);
    }
    Ok(items)
}

pub async fn take(db: Db<'_>, reach: &mut Reach<'_>, within: &Stretch) -> Result<()> {
    let erasure = &mut reach.erasure;
    let scope = erasure.scope;
    for item in items(db, scope, db.items_within(scope, within, limits::FORGETTING.most + 1).await?).await? {
        let wordings =
            if let Item::Memory(memory) = &item { db.wordings_of(scope, memory.id).await? } else { Vec::new() };
        for wording in items(db, scope, wordings).await?.into_iter().filter(Item::is_outdated).chain([item]) {
            erasure.take(wording);
        }
    }
    let sessions = db.sessions_within(scope, within).await?;
    for (chat, entry) in db.all_working(scope).await? {
        let is_own = within.sessions.is_none()
            || sessions.iter().any(|own| own.key == chat && own.ended_at.is_none_or(|end| entry.set_at <= end));
        if is_own && within.period.contains(&entry.set_at) {
            erasure.working_values.insert((chat, entry.key));
        }
    }
    erasure.sessions.extend(sessions.into_iter().filter(|own| own.title.is_some() || own.summary.is_some()));
    Ok(())
}
