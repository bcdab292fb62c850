//! Erasing everything about one sender: their direct chat, and their part in groups.

use super::{Forget, ledger::Gone};
use crate::{
    Error, Result,
    model::{
        links::{Address, Links},
        records::item::Held,
        scope::{Scope, ScopeId},
    },
    store::{Db, Lock},
};
use language::text;
use std::collections::BTreeSet;

const BATCH: usize = 250;

/// Where one sender has left anything.
pub struct Traces {
    pub channel: String,
    pub sender: String,
    pub held: Held,
    /// The flag marks their direct chat, which is theirs as a whole.
    scopes: Vec<(ScopeId, bool)>,
}

async fn traces_in(
    db: Db<'_>,
    scopes: &[(ScopeId, Scope)],
    links: &Links,
    channel: &str,
    sender: &str,
) -> Result<Traces> {
    let mut traces =
        Traces { channel: channel.to_owned(), sender: sender.to_owned(), held: Held::default(), scopes: Vec::new() };
    let own = links.addresses(channel, sender);
    for (id, scope) in scopes {
        let direct = !scope.is_group();
        let is_theirs = |at: Address| if direct { own.contains(&at) } else { at.channel == channel };
        if !scope.address().is_some_and(is_theirs) {
            continue;
        }
        let Held { messages, memories } = db.count_from(*id, (!direct).then_some(sender)).await?;
        if direct || messages + memories > 0 {
            traces.scopes.push((*id, direct));
            traces.held.messages += messages;
            traces.held.memories += memories;
        }
    }
    Ok(traces)
}

impl Forget {
    /// `address` is `channel:id`, or an id that only one channel knows. For the owner alone.
    pub async fn traces_of(&self, address: &str) -> Result<Traces> {
        let read = async |db: Db<'_>| {
            let (scopes, mut found) = (db.keyed_scopes().await?, Vec::new());
            let (links, mut channels) = (&self.settings.policy.links, BTreeSet::new());
            for at in scopes.iter().filter_map(|(_, scope)| scope.address()) {
                channels.extend(links.addresses(&at.channel, &at.id).into_iter().map(|linked| linked.channel));
            }
            // An id may itself hold a colon.
            let named = address.split_once(':').filter(|(channel, _)| channels.contains(&channel.to_lowercase()));
            for channel in channels.iter().filter(|own| named.is_none_or(|(name, _)| name.to_lowercase() == **own)) {
                found.push(traces_in(db, &scopes, links, channel, named.map_or(address, |(_, id)| id)).await?);
            }
            found.retain(|traces| !traces.scopes.is_empty());
            Ok(found)
        };
        let mut found = self.store.read(read).await?;
        if found.len() > 1 {
            let names: Vec<String> = found.iter().map(|one| format!("{}:{}", one.channel, one.sender)).collect();
            return Err(Error::input(format!("several channels have that id; name one of {}", names.join(", "))));
        }
        found.pop().ok_or_else(|| Error::no_such("sender", &text::one_line(address)))
    }

    /// Each batch leaves the store whole, so an erasure that was cut short can be run again.
    pub async fn erase_sender(&self, traces: &Traces) -> Result<()> {
        for &(scope, direct) in &traces.scopes {
            let batch = async |db: Db<'_>| {
                let items = db.items_from(scope, (!direct).then_some(&traces.sender), BATCH).await?;
                let done = items.is_empty();
                if done && direct {
                    db.empty_scope(scope).await?;
                    self.enter_in_ledger(db, vec![(scope, Gone::Scope(self.clock.now()))]).await?;
                }
                self.erase(db, items.iter()).await.map(|()| done)
            };
            while !self.store.write(Lock::Scope(scope), batch).await? {
                self.clock.sleep(0).await;
            }
        }
        Ok(())
    }
}
