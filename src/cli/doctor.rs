//! `doctor`: each part is checked, and each fault comes with its fix.

use super::{PROBLEM, Reply, overview::vitals, shown};
use crate::{
    Code, Engine, Error, Result, backups,
    commands::{Problem, problems, status},
    config::Provider,
    ports::Files,
    store::{Db, jobs::Job},
    text, time,
    vectors::model::Model,
};
use serde_json::{Value, json};

pub struct Check {
    name: &'static str,
    /// What was found, if all is well.
    finding: String,
    problems: Vec<Problem>,
}

impl Check {
    fn new(name: &'static str, finding: impl Into<String>, problems: impl IntoIterator<Item = Problem>) -> Self {
        Self { name, finding: finding.into(), problems: problems.into_iter().collect() }
    }
}

fn report(checks: &[Check]) -> Reply {
    let lines = |check: &Check| match &check.problems[..] {
        [] => vec![format!("ok    {}: {}", check.name, shown(&check.finding))],
        problems => problems
            .iter()
            .map(|problem| format!("FAIL  {}: {}", check.name, problem.described(true).replace('\n', "\n      ")))
            .collect(),
    };
    let data = |check: &Check| {
        let problems: Value = check.problems.iter().map(|problem| problem.to_json(true)).collect();
        let ok = check.problems.is_empty();
        json!({ "name": check.name, "ok": ok, "finding": ok.then_some(&check.finding), "problems": problems })
    };
    let ok = checks.iter().all(|check| check.problems.is_empty());
    let data = json!({ "ok": ok, "checks": checks.iter().map(data).collect::<Value>() });
    Reply::new(checks.iter().flat_map(lines).collect(), data).exit_if(!ok, PROBLEM)
}

/// A path as a shell reads it.
fn quoted(path: &str) -> String {
    format!("'{}'", text::one_line(path).replace('\'', r"'\''"))
}

pub fn permissions(dir: &str, files: &dyn Files) -> Result<Check> {
    let (mut found, Some(folder)) = (Vec::new(), files.stat(dir)?) else {
        return Ok(Check::new("permissions", "there is no folder yet", []));
    };
    if !folder.writable {
        found.push(Problem::new("The folder cannot be written.", format!("chmod 700 {}, as its owner", quoted(dir))));
    }
    let ours = |name: &String| name.starts_with(backups::STORE) || name.starts_with(backups::PREFIX);
    for name in files.list(dir)?.into_iter().filter(ours) {
        let path = format!("{dir}/{name}");
        let Some(file) = files.stat(&path)? else { continue };
        let fault = match file.mode {
            Some(mode) if mode & 0o077 != 0 => "is open to other users",
            mode if !file.writable || mode.is_some_and(|mode| mode & 0o200 == 0) => "cannot be written",
            _ => continue,
        };
        found.push(Problem::new(format!("{} {fault}.", shown(&name)), format!("chmod 600 {}", quoted(&path))));
    }
    Ok(Check::new("permissions", "the files are their owner's alone", found))
}

pub fn unopened(permissions: Check, problem: Problem) -> Reply {
    report(&[permissions, Check::new("store", "", [problem])])
}

/// A check that fails to run has found something too.
fn or_fault(engine: &Engine, name: &'static str, outcome: Result<Check>) -> Check {
    outcome.unwrap_or_else(|error| Check::new(name, "", [problems::of_store(&error, &engine.settings)]))
}

async fn integrity(engine: &Engine) -> Result<Check> {
    match engine.store.read(async |db| db.damage().await).await? {
        Some(damage) => Err(Error::new(Code::StoreDamaged, damage)),
        None => Ok(Check::new("store", "the integrity check passes", [])),
    }
}

async fn index(engine: &Engine, repair: bool) -> Result<Check> {
    if repair {
        engine.repair_index().await?;
    }
    let read = async |db: Db<'_>| Ok((db.unindexed(1_000).await?.len(), db.postings_are_sound().await?));
    let fault = match engine.store.read(read).await? {
        (0, true) => None,
        (0, false) => Some("The keyword index does not match the stored text.".to_owned()),
        (missing, _) => Some(format!("Search cannot find at least {}.", text::count(missing, "item", "items"))),
    };
    Ok(Check::new(
        "index",
        "every item can be found",
        fault.map(|fault| Problem::new(fault, "keepsake doctor --repair")),
    ))
}

async fn model(engine: &Engine) -> Result<Check> {
    let (provider, used) = (engine.settings.config.embeddings.provider, engine.borrow_model().await?);
    let model = engine.vectors.model.borrow().clone();
    let finding = match (&model, model.space()) {
        _ if provider == Provider::Off => "embeddings are off".to_owned(),
        _ if engine.store.takes_vectors() == Some(false) => {
            return Ok(Check::new("model", "", [Problem::new("The database lacks pgvector.", problems::PGVECTOR)]));
        }
        _ if !used => "none has been used on this store yet; the gateway fetches it when it starts".to_owned(),
        (_, Some(space)) => {
            let left = engine.store.read(async |db| db.count_pending(&db.every_scope().await?, space).await).await?;
            format!("it loads; {} still to embed", text::count(left, "passage", "passages"))
        }
        (Model::Failed(cause), _) if provider == Provider::Local => {
            let fix = "start the gateway, which fetches it, or check embeddings.modelDir";
            return Ok(Check::new(
                "model",
                "",
                [Problem::new("The embedding model does not load.", fix).detail(cause)],
            ));
        }
        _ => "the host's provider, which only the gateway can try".to_owned(),
    };
    Ok(Check::new("model", finding, []))
}

async fn sync(engine: &Engine) -> Result<Check> {
    let mut found = engine.sync_state().await?.problems();
    let finding = status::ask_service(engine).await?.unwrap_or(Ok("off".to_owned()));
    found.extend(finding.clone().err().map(status::unanswered));
    Ok(Check::new("sync", finding.unwrap_or_default(), found))
}

async fn jobs(engine: &Engine, repair: bool) -> Result<Check> {
    let now = engine.now();
    if repair {
        engine.store.write(async |db| db.retry_jobs(now).await).await?;
        engine.finish_work().await?;
    }
    let jobs = engine.store.read(async |db| db.every_job().await).await?;
    let stuck = |job: &Job| {
        let fix = "mend the cause, then run: keepsake doctor --repair";
        let abandoned = job.holder.is_some() && job.due_at + time::HOUR < now;
        let left = || {
            Problem::new(
                format!("A {} job was left half done.", job.kind.word()),
                "start the gateway, or run: keepsake doctor --repair",
            )
        };
        problems::of_job(job).map(|problem| problem.with_fix(fix)).or(abandoned.then(left))
    };
    let finding = format!("none is stuck; {} for the gateway", text::count(jobs.len(), "waits", "wait"));
    Ok(Check::new("jobs", finding, jobs.iter().filter_map(stuck)))
}

pub async fn doctor(engine: &Engine, repair: bool) -> Result<Reply> {
    let settings = &engine.settings;
    let store = or_fault(engine, "store", integrity(engine).await);
    // Writing to a damaged store could make it worse.
    let repair = repair && store.problems.is_empty();
    let mut checks = [
        Check::new("config", "it is all in force", problems::of_setup(settings, &vitals(engine), engine.now())),
        permissions(&settings.dir, engine.files.as_ref())?,
        store,
        or_fault(engine, "index", index(engine, repair).await),
        or_fault(engine, "model", model(engine).await),
        or_fault(engine, "sync", sync(engine).await),
        or_fault(engine, "jobs", jobs(engine, repair).await),
    ];
    for check in &mut checks {
        check.problems = check.problems.drain(..).map(|problem| problem.screened(&engine.screen)).collect();
    }
    Ok(report(&checks))
}
