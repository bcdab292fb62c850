//! The block for a prompt, from end to end.

use super::{
    Hit, Query, Recall,
    answer::Answer,
    block::Block,
    chance::Weighed,
    compose::Composer,
    fixes,
    intent::{Intent, Occasion},
    later, quoting,
    readings::Reading,
    reminder::{self, Reminders},
    repeats, replies, requested,
    turns::Asker,
    worth::{self, Chosen},
};
use crate::{
    Code, Result,
    model::{
        envelope,
        ports::{Level, Millis},
        records::{injection::Silence, memory::Memory},
        scope::Mode,
        time,
    },
    store::Db,
};
use language::{reports, requests, text};
use serde_json::Value;
use std::sync::Once;

/// The time that ranking itself may need once the query's vector is there, or given up on.
const RANKING: Millis = 100;
/// Some hits will be left out, as outdated or as said already.
const SPARE: usize = 10;
/// The bytes from each end of a prompt that are read.
const READ: usize = 10_000;

/// What a prompt calls for.
#[derive(Clone)]
pub(super) struct Called {
    answer: Answer,
    chosen: Chosen,
    /// Why that is nothing, if it turns out so.
    silence: Silence,
}

/// `query` as it is put for a block: tools' words are never injected.
fn for_block<'a>(query: &Query<'a>) -> Query<'a> {
    Query { filter: &|item| !item.is_from_tool(), limit: query.limit + SPARE, ..*query }
}

impl Recall {
    /// Builds the word tables and patterns that the first recall would otherwise spend its deadline on.
    pub fn warm_up(&self) {
        let (text, now, zone) = ("what did I say last week?", self.clock.now(), &self.settings.zone);
        Intent::read(text, Occasion::Prompt, None, &Default::default(), now, zone);
        requests::read(text, time::date(now, zone));
    }

    /// The list or the story that a reading asks for.
    async fn answer(&self, query: &Query<'_>, intent: &Intent) -> Result<Answer> {
        let zone = &self.settings.zone;
        let request = requests::read(query.text, time::date(query.now, zone));
        // A sentence among many may be somebody else's question, or about the text around it.
        let request = request.filter(|it| intent.occasion != Occasion::Part || requested::stands_alone(it, intent));
        let Some(request) = request else { return Ok(Answer::default()) };
        self.store.read(async |db| requested::answer(db, &request, query, zone).await).await
    }

    /// The hits that are worth their room, with what belongs beside them.
    async fn choose(&self, db: Db<'_>, mut weighed: Weighed, query: &Query<'_>, intent: &Intent) -> Result<Chosen> {
        if reports::says_again(query.text) {
            fixes::favour(db, &mut weighed.hits).await?;
        }
        let price = worth::Price::of(&weighed, intent, self.settings.config.recall_threshold);
        let hits = price.within_reach(weighed.hits);
        if hits.is_empty() {
            return Ok(Chosen::default());
        }
        let hits = replies::complete(db, Self::up_to_date(db, hits, query, intent).await?, query, intent).await?;
        let mut hits = fixes::complete(db, later::complete(db, hits, query, intent).await?, query).await?;
        hits.retain(|hit| !repeats::is_the_prompt(hit, query.text));
        repeats::prefer_statements(&mut hits);
        hits.iter_mut().for_each(|hit| quoting::narrow(hit, intent));
        Ok(price.choose(hits.into_iter().map(Hit::rounded).collect()))
    }

    /// What each reading of the prompt calls for.
    pub(super) async fn gather(&self, query: &Query<'_>, deadline: Millis) -> Result<Called> {
        let text = &text::ends(query.text.to_owned(), READ);
        let query = &Query { text, ..for_block(query) };
        let setting = self.setting(query).await?;
        let (mut answer, mut chosen, mut silence) = (Answer::default(), Chosen::default(), Silence::NotNeeded);
        for (place, Reading { text, intent }) in self.readings(query, &setting).iter().enumerate() {
            if place > 0 && self.clock.now() > deadline {
                break;
            }
            let query = &Query { text, ..*query };
            let own = self.answer(query, intent).await?;
            let is_answered = own.is_whole;
            if answer.hits.is_empty() {
                answer = own;
            }
            if intent.idle {
                continue;
            }
            let weighed = match is_answered {
                true => Weighed::default(),
                false => self.weigh(query, &setting.scopes, intent, deadline).await?,
            };
            if silence != Silence::TooWeak {
                silence = if weighed.hits.is_empty() { Silence::NoMatch } else { Silence::TooWeak };
            }
            chosen.add(self.store.read(async |db| self.choose(db, weighed.clone(), query, intent).await).await?);
        }
        Ok(Called { answer, chosen, silence })
    }

    pub(super) async fn reminders(&self, query: &Query<'_>) -> Result<Reminders> {
        self.store.read(async |db| reminder::reminders(db, &for_block(query), &self.settings.zone).await).await
    }

    /// The block, and why the prompt itself got nothing, if it did not.
    pub(super) fn compose(&self, query: &Query<'_>, reminders: Reminders, called: Called) -> (Block, Option<Silence>) {
        let (Called { answer, chosen, silence }, settings) = (called, &self.settings);
        let is_silent = answer.hits.is_empty() && chosen.hits.is_empty();
        let composer =
            Composer::new(query.limit, settings.config.recall.max_tokens, query.given_before, &settings.zone);
        let block = composer.compose(reminders, answer, chosen);
        let silence = (is_silent || block.lines.is_empty()).then_some(silence);
        (block, silence)
    }

    /// What to put before a prompt, with a question on each of `unasked`. It is due `recall.deadlineMs` after `asked_at`.
    async fn block(&self, query: Query<'_>, asked_at: Millis, unasked: &[Memory], asker: Asker) -> Result<Block> {
        let config = &self.settings.config;
        let Some(home) = query.access.home().filter(|_| query.access.recalls()) else {
            return Ok(Block::default());
        };
        // First of all: the turn's own write, which follows this request, clears the need for it.
        let reminders = self.reminders(&query).await?;
        let deadline = asked_at + config.recall.deadline_ms - RANKING.min(config.recall.deadline_ms / 2);
        let (mut block, silence) = self.compose(&query, reminders, self.gather(&query, deadline).await?);
        if let Some(session) = query.session {
            self.remember.note_recalled(home, session, &block.hits().map(|hit| hit.quote() + "\n").collect::<String>());
        }
        block.ask_about(unasked, config.recall.max_tokens, &self.settings.zone);
        // Only a host goes on without the block.
        match self.settings.host.is_some() && self.clock.now() > asked_at + config.recall.deadline_ms {
            true => self.record_turn(home, &query, &Block::default(), Some(Silence::Late), asker),
            false => self.record_turn(home, &query, &block, silence, asker),
        }
        Ok(block)
    }

    /// What the model of chances reads of each search for `query`, for `bench/fit.mjs` to fit it on.
    pub async fn features(&self, query: &Query<'_>, as_search: bool) -> Result<Value> {
        let (setting, mut all) = (self.setting(query).await?, Vec::new());
        let search = || Reading {
            text: query.text.to_owned(),
            intent: self.intent(query.text, Occasion::Search, query, &setting),
        };
        let readings = if as_search { vec![search()] } else { self.readings(query, &setting) };
        for Reading { text, intent } in readings.iter().filter(|reading| as_search || !reading.intent.idle) {
            let query = &Query { text, ..*query };
            if as_search || !self.answer(query, intent).await?.is_whole {
                let deadline = self.clock.now() + self.settings.config.recall.deadline_ms;
                let probe = self.probe(query, &setting.scopes, intent, deadline).await?;
                let rank = async |db: Db<'_>| self.rank(db, &setting.scopes, query, intent, probe.as_ref()).await;
                all.push(self.store.read(rank).await?.to_json(text));
            }
        }
        Ok(all.into())
    }

    /// The block for one of the host's turns, which also asks about the facts that await confirmation.
    pub async fn for_turn(&self, query: Query<'_>, asked_at: Millis) -> Result<Block> {
        let access = query.access;
        if !access.recalls() || (access.caller.mode == Mode::Person && envelope::is_host_prompt(query.text)) {
            return Ok(Block::default());
        }
        // Read first of all, as the turn's own write marks them as asked.
        let unasked = self.facts.next_questions(access).await?;
        let block = self.block(query, asked_at, &unasked, Asker::Host).await?;
        let entries = text::count(block.lines.len(), "entry", "entries");
        self.log.write(Level::Info, &format!("recall: {entries}, {} ms", self.clock.now() - query.now));
        Ok(block)
    }

    /// The block for a caller of the library. While a server is slow or away, their turn goes on without one.
    pub async fn for_caller(&self, query: Query<'_>) -> Result<Block> {
        static WARM: Once = Once::new();
        WARM.call_once(|| self.warm_up());
        let block = self.block(query, self.clock.now(), &[], Asker::Program);
        if !self.store.is_server() {
            return block.await;
        }
        match self.clock.within(self.settings.config.recall.deadline_ms, "the database", block).await {
            Err(error) if error.code == Code::Timeout => Ok(Block::default()),
            outcome => self.store.unless_away(outcome),
        }
    }
}
