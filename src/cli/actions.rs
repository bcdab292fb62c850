//! The subcommands that change the store, and the way to the others.

use super::{
    NOT_FOUND, PROBLEM, Reply, browsing, doctor,
    grammar::{Action, Forget},
    overview, shown,
};
use crate::{
    Code, Engine, Error, Result,
    commands::{backfill, curating, dream, stats},
    forget::Choice,
    id::Id,
    maintain,
    recall::Query,
    scope::{Access, Caller},
    settings::Visitor,
    store::jobs::JobKind,
    time::SECOND,
};
use futures_util::future::{Either, select};
use serde_json::{Value, json};

pub async fn perform(engine: &Engine, action: Action) -> Result<Reply> {
    let owner = engine.access(Caller::owner())?;
    let reply = match action {
        Action::Status => return overview::status(engine).await,
        Action::Stats => {
            let stats = stats::gather(engine, &owner, stats::LONGEST_TALLY).await?;
            return Ok(Reply::new(stats.lines(), json!(stats)));
        }
        Action::Doctor { repair } => return doctor::doctor(engine, repair).await,
        Action::Search(search) => return browsing::search(engine, &search).await,
        Action::List(list) => return browsing::list(engine, &list).await,
        Action::Show { id } => return browsing::show(engine, &id).await,
        Action::Export(export) => {
            let report = engine.export(export).await?;
            return Ok(Reply::new(report.lines(), json!(report)));
        }
        Action::Backup { file } => {
            let copy = engine.back_up(file.as_deref()).await?;
            return Ok(Reply::new(vec![format!("Backed up to {}", shown(&copy))], json!({ "file": copy })));
        }
        Action::Migrate { to } => return super::migrating::migrate(engine, to).await,
        Action::Correct { id, text } => {
            let memory = engine.correct(&browsing::access_to(engine, &id).await?, &id, &text.join(" ")).await?;
            let id = Id::Memory(memory.id);
            Reply::new(
                vec![format!("Corrected [{id}]: {}", shown(&memory.text))],
                json!({ "id": id, "text": memory.text }),
            )
        }
        Action::Forget(arguments) => forget(engine, &arguments).await?,
        Action::Import(import) => {
            let dry_run = import.dry_run;
            let report = engine.import(import).await?;
            let reply = Reply::new(report.lines(), json!(report)).exit_if(!report.is_clean(), PROBLEM);
            if dry_run {
                return Ok(reply);
            }
            reply
        }
        Action::Backfill { force } => read_transcripts(engine, &owner, force).await?,
        Action::Dream(flags) => as_for_a_terminal(dream::dream(engine, &owner, flags).await?),
        Action::Restore { .. } | Action::Ui { .. } => return Err(Error::internal("this command needs no engine")),
    };
    engine.finish_work().await?;
    Ok(reply)
}

/// The reply of a chat command, with the commands that it names as they are typed here.
fn as_for_a_terminal(lines: Vec<String>) -> Reply {
    Reply::words(lines.iter().map(|line| line.replace("/memory-", "keepsake ")).collect())
}

async fn read_transcripts(engine: &Engine, owner: &Access, force: bool) -> Result<Reply> {
    backfill::backfill(engine, owner, force).await?;
    if engine.settings.visitor != Some(Visitor::Hosted) {
        let text =
            "Backfill is queued for the gateway, which has the transcripts. To do it now: openclaw keepsake backfill";
        return Ok(Reply::words(vec![text.to_owned()]));
    }
    loop {
        // A run gives way whenever it has to wait, or another process has the job.
        let watch = async {
            loop {
                let progress = engine.store.read(async |db| maintain::backfill::progress(db).await).await?;
                let Some(progress) = progress.filter(|progress| progress.running) else { return Result::Ok(()) };
                let done = progress.chats_read + progress.unreadable;
                engine.terminal.progress("Reading chats", done as u64, progress.chats.unwrap_or(1) as u64);
                engine.clock.sleep(SECOND / 5).await;
            }
        };
        match select(Box::pin(engine.drain_kind(JobKind::Backfill)), Box::pin(watch)).await {
            Either::Left((drained, watch)) => drop((drained?, watch)),
            Either::Right((watched, drain)) => drop((watched?, drain.await?)),
        }
        let progress = engine.store.read(async |db| maintain::backfill::progress(db).await).await?;
        if let Some(progress) = progress.filter(|progress| !progress.running) {
            let reply = Reply::new(vec![format!("Backfill: {}", backfill::describe(&progress))], json!(progress));
            return Ok(reply.exit_if(!progress.finished || progress.unreadable > 0, PROBLEM));
        }
        engine.clock.sleep(SECOND).await;
    }
}

async fn forget_sender(engine: &Engine, sender: &str, confirmed: bool) -> Result<Reply> {
    let traces = engine.traces_of(sender).await?;
    let (who, amount) = (format!("{}:{}", traces.channel, traces.sender), curating::amount(traces.held));
    let line = match confirmed {
        true => engine.erase_sender(&traces).await.map(|()| format!("Erased {amount} of {}.", shown(&who)))?,
        false => format!("{} has {amount}. Nothing was erased; add --yes to erase them for good.", shown(&who)),
    };
    let data = json!({ "sender": who, "erased": confirmed, "messages": traces.held.messages, "memories": traces.held.memories });
    Ok(Reply::new(vec![line], data).exit_if(!confirmed, PROBLEM))
}

async fn forget(engine: &Engine, arguments: &Forget) -> Result<Reply> {
    if let Some(sender) = &arguments.sender {
        return forget_sender(engine, sender, arguments.yes).await;
    }
    let (mut targets, mut unknown) = (Vec::new(), None);
    for id in &arguments.what {
        match browsing::access_to(engine, id).await {
            Ok(access) => targets.push((access, id.clone())),
            Err(error) if error.code == Code::NotFound => unknown = Some(error),
            Err(error) => return Err(error),
        }
    }
    if let Some(error) = unknown {
        if arguments.ids_only || !targets.is_empty() {
            return Err(error);
        }
        let (words, mut hits) = (arguments.what.join(" "), Vec::new());
        for access in browsing::accesses(engine, &arguments.within).await? {
            match engine.choose(Query::new(&words, &access, engine.now(), 0)).await? {
                Choice::One(hit) => {
                    targets.push((access.clone(), hit.item.id().to_string()));
                    hits.push(*hit);
                }
                Choice::Among(some) => hits.extend(some),
            }
        }
        if hits.is_empty() {
            return Err(curating::no_match());
        }
        if hits.len() > 1 || targets.is_empty() {
            let lines =
                [vec!["Nothing was erased. Name one by its id:".to_owned()], browsing::hit_lines(engine, &hits)];
            let candidates: Value = hits.iter().map(|hit| hit.to_json()).collect();
            return Ok(Reply::new(lines.concat(), json!({ "forgotten": [], "candidates": candidates }))
                .exit_if(true, NOT_FOUND));
        }
    }
    let (mut lines, mut erased) = (Vec::new(), Vec::new());
    for (access, id) in targets {
        match engine.forget(&access, &id, None).await {
            // It went with one before it.
            Err(error) if error.code == Code::NotFound && !erased.is_empty() => {}
            forgotten => {
                let forgotten = forgotten?;
                lines.extend(curating::forgot(&forgotten));
                erased.push(json!({ "id": forgotten.id, "copies": forgotten.copies }));
            }
        }
    }
    Ok(Reply::new(lines, json!({ "forgotten": erased })))
}
