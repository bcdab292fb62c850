//! Choosing between the English model and the multilingual one, and moving from the first to the second.
//!
//! A passage has one vector. So during a move both models are loaded, a query goes to both, and each passage is found
//! by whichever it has. A store never moves back by itself.

use super::{
    Vectors,
    known::{ENGLISH, Known, MULTILINGUAL},
    model::{Loaded, Model, space, width_key},
};
use crate::{
    Result,
    config::Provider,
    model::{ports::Level, records::job::backoff, scope::ScopeId, time::MINUTE},
    store::Db,
};
use futures_util::future::select;
use language::detection::is_english;

/// About how many of the newest messages, and of the newest memories, are looked at.
const SAMPLE: usize = 200;
/// At least so many of them must be in another language, and one in so many of those whose language can be told.
const LEAST_FOREIGN: usize = 3;
const ONE_IN: usize = 5;

/// The multilingual model, while the English one is still in use.
#[derive(Clone, PartialEq)]
pub enum Next {
    Unwanted,
    Loading,
    Failed(String),
}

fn has_foreign_share<'a>(texts: impl IntoIterator<Item = &'a str>) -> bool {
    let told = Vec::from_iter(texts.into_iter().filter_map(is_english));
    let foreign = told.iter().filter(|english| !**english).count();
    foreign >= LEAST_FOREIGN && foreign * ONE_IN >= told.len()
}

impl Vectors {
    /// Whether the config leaves the choice to us.
    pub(super) fn chooses(&self) -> bool {
        let config = &self.settings.config.embeddings;
        let own = [&config.model, &config.model_dir, &config.file, &config.sha256];
        config.provider == Provider::Local && own.iter().all(|key| key.is_none())
    }

    pub fn uses_multilingual(&self) -> bool {
        self.model.borrow().loaded().and_then(|model| model.known).is_some_and(|known| known.is(&MULTILINGUAL))
    }

    pub fn next_model(&self) -> Next {
        self.next.borrow().clone()
    }

    /// Whether a model is on its way that will bring work.
    pub fn is_loading(&self) -> bool {
        matches!(*self.model.borrow(), Model::Loading) || *self.next.borrow() == Next::Loading
    }

    /// Here or in another process.
    async fn has_moved(&self, db: Db<'_>) -> Result<bool> {
        Ok(db.state(ScopeId::NONE, &width_key(self.family(MULTILINGUAL.file_sha256)?)).await?.is_some())
    }

    async fn has_vectors_of(&self, db: Db<'_>, model: &Known) -> Result<bool> {
        db.has_vectors(space(self.family(model.file_sha256)?, model.width)).await
    }

    async fn should_move(&self, db: Db<'_>) -> Result<bool> {
        Ok(self.has_moved(db).await? || has_foreign_share(db.newest_writing(SAMPLE).await?.iter().map(String::as_str)))
    }

    /// Gives the width at once, which tells other processes of the move.
    async fn load_multilingual(&self) -> Result<Loaded> {
        self.with_width(&self.load(MULTILINGUAL.repository).await?, MULTILINGUAL.width).await
    }

    /// Until a move is complete the English model comes first: it is at hand, and most vectors may still be its own.
    pub(super) async fn load_chosen(&self) -> Result<()> {
        let read = async |db: Db<'_>| {
            Ok((self.has_moved(db).await?, self.should_move(db).await?, self.has_vectors_of(db, &ENGLISH).await?))
        };
        let (has_moved, should_move, has_english) = self.store.read(read).await?;
        let may_fetch = self.settings.command_line.is_none();
        if has_moved && !(has_english && may_fetch) {
            return self.adopt(self.load(MULTILINGUAL.repository).await?).await;
        }
        let english = self.load(ENGLISH.repository).await;
        if should_move && may_fetch {
            if english.is_err() {
                return self.adopt(self.load_multilingual().await?).await;
            }
            self.next.replace(Next::Loading);
        }
        self.adopt(english?).await
    }

    /// Asks for the multilingual model if it is time to. `new` is what has just been stored.
    pub(super) async fn mind_languages(&self, db: Db<'_>, new: &[&str]) -> Result<()> {
        if !self.chooses() || self.uses_multilingual() || self.next_model() != Next::Unwanted {
            return Ok(());
        }
        let has_foreign = new.iter().any(|text| is_english(text) == Some(false));
        let moves = if has_foreign { self.should_move(db).await? } else { self.has_moved(db).await? };
        if moves {
            self.next.replace(Next::Loading);
            self.move_wanted.notify(1);
        }
        Ok(())
    }

    async fn move_over(&self) -> Result<()> {
        let Known { repository, megabytes, .. } = MULTILINGUAL;
        self.log.write(
            Level::Info,
            &format!("much is written in other languages: moving to {repository} ({megabytes} MB)"),
        );
        let model = self.load_multilingual().await?;
        if !self.uses_multilingual() {
            self.former.replace(self.model().loaded().cloned());
        }
        self.adopt(model.clone()).await?;
        // A batch of the English model may have finished the job that was asked for before the change.
        self.queue_embedding(model.space()).await
    }

    /// Lets the English model go once no passage has a vector of it.
    pub(super) async fn finish_move(&self, db: Db<'_>) -> Result<()> {
        let is_moving = self.former.borrow().is_some() && self.uses_multilingual();
        if is_moving && !self.has_vectors_of(db, &ENGLISH).await? {
            self.former.take();
            self.drop_unused();
            self.embedder.unload(ENGLISH.repository);
        }
        Ok(())
    }

    /// Makes the move when it is asked for, and follows one that another process makes.
    pub(super) async fn keep_choosing(&self) {
        let mut failures = 0;
        while self.chooses() && (!self.uses_multilingual() || self.former.borrow().is_some()) {
            if self.next_model() == Next::Unwanted {
                select(self.clock.sleep(MINUTE), self.move_wanted.listen()).await;
                let look = async |db: Db<'_>| self.mind_languages(db, &[]).await.and(self.finish_move(db).await);
                // A store that is away is reported elsewhere, and looked at again in a minute.
                self.store.read(look).await.ok();
                continue;
            }
            let failure = self.move_over().await.err();
            self.next.replace(failure.as_ref().map_or(Next::Unwanted, |error| Next::Failed(self.cause_of(error))));
            self.wake.notify(usize::MAX);
            if failure.is_some() {
                failures += 1;
                self.clock.sleep(backoff(failures)).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_share_is_three_messages_and_a_fifth_of_those_in_any_language() {
        let texts = ["wo ist mein Schlüssel?", "where is my key?", "8443"];
        for (counts, moves) in
            [([2, 0, 0], false), ([3, 0, 0], true), ([3, 12, 50], true), ([3, 13, 0], false), ([0, 0, 9], false)]
        {
            let written = texts.into_iter().zip(counts).flat_map(|(text, count)| std::iter::repeat_n(text, count));
            assert_eq!(has_foreign_share(written), moves, "{counts:?}");
        }
    }
}
