//! Embedding what has been stored.

use super::{Vectors, choice};
use crate::{
    Result,
    config::Provider,
    model::{
        ports::EmbedRequest,
        quantised,
        records::{
            item::Item,
            job::{JobKind, Next},
            message::Role,
        },
        scope::ScopeId,
        time::SECOND,
    },
    store::{Db, Lock, index::Passage, vectors::Space},
};

const BATCH: usize = 16;
const TOKENS: usize = 128;
/// An answer's opening says what it is about. Keywords find the rest, at a tenth of the cost.
const ANSWER_TOKENS: usize = 48;

struct Embedded<'a> {
    passage: &'a Passage,
    space: Space,
    vector: Vec<f32>,
}

impl Vectors {
    pub(super) async fn queue_embedding(&self, space: Space) -> Result<()> {
        let read = async |db: Db<'_>| {
            let mut scopes = Vec::new();
            for scope in db.every_scope().await? {
                scopes.extend(db.pending_passages(scope, space, 1).await?.first().map(|_| scope));
            }
            Ok(scopes)
        };
        for scope in self.store.read(read).await? {
            self.store.write(Lock::None, async |db| db.enqueue(scope, JobKind::Embed, self.clock.now()).await).await?;
        }
        Ok(())
    }

    /// Embeds one batch of a scope's passages.
    pub async fn embed_batch(&self, scope: ScopeId) -> Result<Next> {
        let Some(model) = self.model().loaded().cloned() else { return Ok(Next::Done) };
        let read = async |db: Db<'_>| {
            // Before a move, the vectors that are not English may be the multilingual ones of another process.
            self.mind_languages(db, &[]).await?;
            let passages = match self.next_model() == choice::Next::Unwanted || self.uses_multilingual() {
                true => db.pending_passages(scope, model.space(), BATCH).await?,
                false => db.unembedded_passages(scope, BATCH).await?,
            };
            let items = db.items(&[scope], &passages.iter().map(|passage| passage.item).collect::<Vec<_>>()).await?;
            self.mind_languages(db, &Vec::from_iter(items.iter().map(Item::text))).await?;
            if passages.is_empty() {
                self.finish_move(db).await?;
            }
            let with_item =
                |passage: Passage| Some((items.iter().find(|item| item.id() == passage.item)?.clone(), passage));
            Ok(passages.into_iter().filter_map(with_item).collect::<Vec<_>>())
        };
        let pending = self.store.read(read).await?;
        if pending.is_empty() {
            return Ok(Next::Done);
        }
        let config = &self.settings.config.embeddings;
        let text = |(item, passage): &(Item, Passage)| {
            if let Some(memory) = item.memory().filter(|memory| memory.refined) {
                // The keys have an English gloss, for a model that cannot read the statement.
                let statement = if model.habits.can_read(&memory.text) { &*memory.text } else { "" };
                return format!("{}{statement} {}", config.document_prefix, memory.keys);
            }
            // "I'm at Cobalt now" is about work only by its subject.
            let subject =
                item.memory().filter(|memory| memory.value.is_some()).map(|memory| format!("{}: ", memory.subject));
            format!(
                "{}{}{}",
                config.document_prefix,
                subject.unwrap_or_default(),
                &item.text()[passage.first_byte..passage.end_byte]
            )
        };
        let (began, mut done) = (self.clock.now(), Vec::new());
        // The local model takes one text at a time, so that a query never waits for more than one.
        for group in pending.chunks(if config.provider == Provider::Local { 1 } else { BATCH }) {
            let answer = group[0].0.message().is_some_and(|message| message.role == Role::Assistant);
            let request = EmbedRequest {
                texts: group.iter().map(text).collect(),
                input_type: "document",
                max_tokens: if answer { ANSWER_TOKENS } else { TOKENS },
                timeout_ms: 15 * SECOND,
            };
            let (space, vectors) = self.embed(&model, &request).await?;
            done.extend(group.iter().zip(vectors).map(|((_, passage), vector)| Embedded { passage, space, vector }));
            if self.clock.now() - began > 5 * SECOND {
                break;
            }
        }
        let write = async |db: Db<'_>| {
            for Embedded { passage, space, vector } in &done {
                db.put_vector(passage, *space, quantised::encode(vector, passage.item.memory().is_some())).await?;
            }
            Ok(Next::At(self.clock.now()))
        };
        self.store.note(Lock::Scope(scope), write).await
    }
}
