//! Reading in the host's past transcripts, one page to a run of the job.

use super::{
    Transcripts,
    archive::{PastChat, Reader, Spoken},
};
use crate::{
    Result,
    model::{
        ports::{Level, Millis},
        records::job::{JobKind, Next, backoff},
        scope::ScopeId,
    },
    store::{Db, Lock, state},
};

/// Keys that start with this outlast a run: how many messages of each transcript are done.
const POSITION: &str = "backfill:position:";
/// Keys that start with this describe the latest run.
const RUN: &str = "backfill:run:";
const STARTED: &str = "backfill:run:started";
const FINISHED: &str = "backfill:run:finished";
const CHATS: &str = "backfill:run:chats";
const CHATS_READ: &str = "backfill:run:chats-read";
const UNREADABLE: &str = "backfill:run:unreadable";
const STORED: &str = "backfill:run:stored";
const UNIDENTIFIED: &str = "backfill:run:unidentified";
const WITHHELD: &str = "backfill:run:withheld";

/// After this many failed reads in a row, a transcript is left for the next run.
const ATTEMPTS: i64 = 3;

const STORE: ScopeId = ScopeId::NONE;

fn position_key(chat: &PastChat) -> String {
    format!("{POSITION}{}", chat.digest())
}

fn done_key(chat: &PastChat) -> String {
    format!("{RUN}over:{}", chat.digest())
}

/// What a run keeps in memory between pages. It can be rebuilt from the checkpoints at any time.
pub struct Run {
    started: Millis,
    /// The last is being read.
    chats: Vec<PastChat>,
    reader: Reader,
    failures: i64,
}

/// How the latest run stands.
#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub running: bool,
    pub finished: bool,
    /// Unknown until the host has listed them.
    pub chats: Option<i64>,
    pub chats_read: i64,
    pub unreadable: i64,
    pub stored: i64,
    pub unidentified: i64,
    pub withheld: i64,
}

pub async fn progress(db: Db<'_>) -> Result<Option<Progress>> {
    if db.state(STORE, STARTED).await?.is_none() {
        return Ok(None);
    }
    let count = async |key| db.state(STORE, key).await.map(Option::unwrap_or_default);
    let finished = db.state(STORE, FINISHED).await?.is_some();
    Ok(Some(Progress {
        running: !finished && !db.jobs(&[JobKind::Backfill]).await?.is_empty(),
        finished,
        chats: db.state(STORE, CHATS).await?,
        chats_read: count(CHATS_READ).await?,
        unreadable: count(UNREADABLE).await?,
        stored: count(STORED).await?,
        unidentified: count(UNIDENTIFIED).await?,
        withheld: count(WITHHELD).await?,
    }))
}

/// Begins a run, in place of any that is under way.
async fn start(db: Db<'_>, from_the_start: bool, now: Millis) -> Result<()> {
    // Runs are told apart by this time.
    let started = if db.state(STORE, STARTED).await? == Some(now) { now + 1 } else { now };
    db.clear_states(STORE, RUN).await?;
    if from_the_start {
        db.clear_states(STORE, POSITION).await?;
    }
    db.set_state(STORE, STARTED, started).await?;
    db.enqueue(STORE, JobKind::Backfill, now).await
}

/// What the store says of one chat, before its next page is read.
struct Checkpoint {
    position: usize,
    done: bool,
    capture_off_until: Option<Millis>,
}

impl Transcripts {
    /// `None` if no run was ever started.
    pub async fn backfill_progress(&self) -> Result<Option<Progress>> {
        self.store.read(async |db| progress(db).await).await
    }

    /// Starts a run, or gives the progress of the one that is running. With `force`, starts afresh in any case.
    pub async fn start_backfill(&self, force: bool) -> Result<Option<Progress>> {
        let write = async |db: Db<'_>| {
            let running = progress(db).await?.filter(|progress| progress.running && !force);
            if running.is_none() {
                start(db, force, self.clock.now()).await?;
            }
            Ok(running)
        };
        self.store.write(Lock::Store, write).await
    }

    pub async fn backfill_batch(&self) -> Result<Next> {
        let kept = self.backfill.take();
        let started = self.store.read(async |db| db.state(STORE, STARTED).await).await?;
        let Some(started) = started.filter(|_| self.settings.captures() && self.settings.sees_conversations()) else {
            return Ok(Next::Done);
        };
        let mut run = match kept.filter(|run| run.started == started) {
            Some(run) => run,
            None => self.plan_backfill(started).await?,
        };
        if run.chats.is_empty() {
            self.write_if_current(started, async |db| db.set_state(STORE, FINISHED, self.clock.now()).await).await?;
            return Ok(Next::Done);
        }
        let pause = self.backfill_page(&mut run).await?;
        self.backfill.replace(Some(run));
        Ok(Next::At(self.clock.now() + pause))
    }

    /// Writes nothing if the owner has begun another run meanwhile.
    async fn write_if_current(&self, started: Millis, mut work: impl AsyncFnMut(Db) -> Result<()>) -> Result<()> {
        let write =
            async |db: Db<'_>| if db.state(STORE, STARTED).await? == Some(started) { work(db).await } else { Ok(()) };
        self.store.note(Lock::Store, write).await
    }

    async fn plan_backfill(&self, started: Millis) -> Result<Run> {
        let done = self.store.read(async |db| db.state_keys(STORE, &format!("{RUN}over:")).await).await?;
        let mut chats = self.past_chats().await?;
        chats.retain(|chat| !done.contains(&done_key(chat)));
        chats.reverse();
        self.write_if_current(started, async |db| db.set_state(STORE, CHATS, (done.len() + chats.len()) as i64).await)
            .await?;
        Ok(Run { started, chats, reader: Reader::default(), failures: 0 })
    }

    /// Takes in one page, and says how long to wait before the next.
    async fn backfill_page(&self, run: &mut Run) -> Result<Millis> {
        let Some(chat) = run.chats.last() else { return Ok(0) };
        let read = async |db: Db<'_>| {
            Ok(Checkpoint {
                position: db.state(STORE, &position_key(chat)).await?.unwrap_or_default() as usize,
                done: db.state(STORE, &done_key(chat)).await?.is_some(),
                capture_off_until: db.state(STORE, state::CAPTURE_OFF_UNTIL).await?,
            })
        };
        let Checkpoint { position, done, capture_off_until } = self.store.read(read).await?;
        // Another process may have had the job since our last page.
        if done {
            run.next_chat();
            return Ok(0);
        }
        if position != run.reader.position {
            run.reader = Reader::at(position);
        }
        let messages = match self.read_page(chat, &mut run.reader).await {
            Ok(messages) => messages,
            Err(error) => return self.read_failed(run, &error.message).await,
        };
        let (key, sorted) = (&chat.session_key, self.sort_past(chat, &messages, capture_off_until, run.started));
        for Spoken { access, said } in &sorted.to_store {
            self.remember.capture_past(access, key, said, Some(STORED)).await?;
            self.clock.sleep(0).await;
        }
        let record = async |db: Db<'_>| {
            for (counter, digests) in [(UNIDENTIFIED, &sorted.unidentified), (WITHHELD, &sorted.withheld)] {
                let known = db.known_in_chat(None, key, digests).await?;
                let missed = digests.iter().filter(|digest| !known.contains(*digest)).count();
                db.add_to_state(STORE, counter, missed as i64).await?;
            }
            if run.reader.ended {
                close_chat(db, chat, CHATS_READ).await?;
            }
            db.set_state(STORE, &position_key(chat), run.reader.position as i64).await
        };
        self.write_if_current(run.started, record).await?;
        run.failures = 0;
        if run.reader.ended {
            run.next_chat();
        }
        Ok(0)
    }

    /// One bad transcript must not hold up the rest for ever.
    async fn read_failed(&self, run: &mut Run, cause: &str) -> Result<Millis> {
        run.failures += 1;
        let Some(chat) = run.chats.last().filter(|_| run.failures >= ATTEMPTS) else {
            return Ok(backoff(run.failures));
        };
        self.log.write(Level::Warn, &format!("backfill could not read a transcript: {cause}"));
        self.write_if_current(run.started, async |db| close_chat(db, chat, UNREADABLE).await).await?;
        run.next_chat();
        Ok(0)
    }
}

async fn close_chat(db: Db<'_>, chat: &PastChat, counter: &str) -> Result<()> {
    db.set_state(STORE, &done_key(chat), 1).await?;
    db.add_to_state(STORE, counter, 1).await
}

impl Run {
    fn next_chat(&mut self) {
        self.chats.pop();
        (self.reader, self.failures) = (Reader::default(), 0);
    }
}
