//! Runs a subcommand on an open engine.

use super::{PROBLEM, Reply, browsing, copies, doctor, forgetting, grammar::Action, hook, overview};
use crate::{
    Engine, Error, Result,
    config::settings::CommandLine,
    front::slash::{
        self, Merge, Rename, backfill,
        curating::{self, Curator},
        dream, reread,
    },
    memory::corrections::{Corrected, Offer},
    model::{
        id::Id,
        scope::{Access, Caller},
    },
    status::{self, stats},
};
use serde_json::{Value, json};

/// One that changes memories also does the work that this calls for, since no gateway may be running.
pub async fn perform(engine: &Engine, action: Action) -> Result<Reply> {
    let owner = engine.access(Caller::owner())?;
    let curator = Curator { engine, access: &owner };
    let reply = match action {
        Action::Status => return overview::status(engine).await,
        Action::Stats => {
            let stats = stats::gather(engine, &owner, stats::LONGEST_TALLY).await?;
            return Ok(Reply::new(slash::stats::lines(&stats), json!(stats)));
        }
        Action::Doctor { repair } => return Ok(doctor::report(&status::doctor::checks(engine, repair).await?)),
        Action::Search(search) => return browsing::search(engine, &search).await,
        Action::List(list) => return browsing::list(engine, &list).await,
        Action::Profile(within) => return browsing::profile(engine, &within).await,
        Action::Hook(flags) => return hook::run(engine, &flags).await,
        Action::Reread => return Ok(for_terminal(reread::reread(engine, &owner).await?)),
        Action::Show { id } => return browsing::show(engine, &id).await,
        Action::Export(export) => {
            let report = engine.transfer().export(export).await?;
            return Ok(Reply::new(report.lines(), json!(report)));
        }
        Action::Backup { file } => return Ok(copies::backed_up(&engine.backups().back_up(file.as_deref()).await?)),
        Action::Migrate { to } => return Ok(copies::migrated(&engine.upkeep().migrate(to).await?)),
        Action::Add { text, whose } => {
            let (text, access) = (text.join(" "), engine.access(whose.caller())?);
            let saved = engine.curate().remember(&access, &text).await?;
            let data = json!({ "id": Id::Memory(saved.memory.id), "text": saved.memory.text, "isNew": saved.is_new });
            Reply::new(curating::remembered(&saved, &text), data)
        }
        Action::Correct { id, text } => correct(engine, &id, &text.join(" ")).await?,
        Action::Agenda { agenda, within } => {
            let outcome = agenda.run(engine, &browsing::one_access(engine, &within, "an agenda").await?).await?;
            Reply::new(slash::agenda::lines(&outcome), outcome.to_json())
        }
        Action::Rename(Rename { entity, name }) => Reply::words(curator.rename(&entity, &name.join(" ")).await?),
        Action::Merge(Merge { entity, into }) => Reply::words(curator.merge(&entity, &into).await?),
        Action::Forget(arguments) => forgetting::forget(engine, &arguments).await?,
        Action::Import(import) => {
            let dry_run = import.dry_run;
            let report = engine.transfer().import(import).await?;
            let reply = Reply::new(report.lines(), json!(report)).exit_if(!report.is_clean(), PROBLEM);
            if dry_run {
                return Ok(reply);
            }
            reply
        }
        Action::Backfill { force } => read_transcripts(engine, &owner, force).await?,
        Action::Dream(flags) => for_terminal(dream::dream(engine, &owner, flags).await?),
        Action::Restore { .. } | Action::Ui { .. } | Action::Mcp(_) => {
            return Err(Error::internal("this command needs no engine"));
        }
    };
    engine.upkeep().finish_work().await?;
    Ok(reply)
}

async fn correct(engine: &Engine, id: &str, text: &str) -> Result<Reply> {
    let outcome = engine.curate().correct(&engine.browse().access_to(id).await?, id, text).await?;
    let offer = |Offer { memory, proposal }: &Offer| json!({ "id": Id::Memory(memory.id), "text": memory.text, "proposal": proposal });
    let data = match &outcome {
        Some(Corrected { memory, offers, .. }) => {
            json!({ "id": Id::Memory(memory.id), "text": memory.text, "changed": true, "others": offers.iter().map(offer).collect::<Value>() })
        }
        None => json!({ "id": Id::parse(id), "text": text, "changed": false, "others": [] }),
    };
    Ok(Reply::new(curating::corrected(outcome.as_ref(), "keepsake correct"), data))
}

/// The reply of a chat command, with the commands that it names as they are typed here.
fn for_terminal(lines: Vec<String>) -> Reply {
    Reply::words(lines.iter().map(|line| line.replace("/memory-", "keepsake ")).collect())
}

async fn read_transcripts(engine: &Engine, owner: &Access, force: bool) -> Result<Reply> {
    backfill::backfill(engine, owner, force).await?;
    if engine.settings().command_line != Some(CommandLine::Hosted) {
        let text =
            "Backfill is queued for the gateway, which has the transcripts. To do it now: openclaw keepsake backfill";
        return Ok(Reply::words(vec![text.to_owned()]));
    }
    let progress = engine.upkeep().finish_backfill().await?;
    let reply = Reply::new(vec![format!("Backfill: {}", backfill::describe(&progress))], json!(progress));
    Ok(reply.exit_if(!progress.finished || progress.unreadable > 0, PROBLEM))
}
