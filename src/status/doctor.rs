//! Checking the installation part by part. Each fault comes with its fix.

use super::{
    diagnosis::{self, Probe},
    problems::{self, Problem, Vitals},
};
use crate::{
    Code, Engine, Error, Result,
    config::Provider,
    memory::index::vectors::model::Model,
    model::{
        ports::{Files, Millis},
        records::job::Job,
        time,
    },
    store::Db,
    upkeep::backups,
};
use language::text;

/// Items that are missing from the index are counted up to this many.
const UNINDEXED_COUNTED: usize = 1_000;

/// What a check that passed has found.
pub enum Finding {
    ConfigInForce,
    NoFolder,
    Private,
    Intact,
    Indexed,
    EmbeddingsOff,
    NoModelUsed,
    ModelLoads { unembedded: i64 },
    HostsModel,
    SyncOff,
    ServiceAnswered(String),
    JobsWaiting(usize),
}

pub struct Check {
    pub name: &'static str,
    pub outcome: std::result::Result<Finding, Vec<Problem>>,
}

impl Check {
    fn new(name: &'static str, finding: Finding, problems: Vec<Problem>) -> Self {
        Self { name, outcome: if problems.is_empty() { Ok(finding) } else { Err(problems) } }
    }

    pub fn failed(name: &'static str, problem: Problem) -> Self {
        Self { name, outcome: Err(vec![problem]) }
    }
}

/// A path as a shell reads it.
fn quoted(path: &str) -> String {
    format!("'{}'", text::one_line(path).replace('\'', r"'\''"))
}

pub fn permissions(dir: &str, files: &dyn Files) -> Result<Check> {
    let (mut found, Some(folder)) = (Vec::new(), files.stat(dir)?) else {
        return Ok(Check::new("permissions", Finding::NoFolder, Vec::new()));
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
        let name = text::clip(&text::one_line(&name), 300);
        found.push(Problem::new(format!("{name} {fault}."), format!("chmod 600 {}", quoted(&path))));
    }
    Ok(Check::new("permissions", Finding::Private, found))
}

async fn integrity(engine: &Engine) -> Result<Check> {
    match engine.store().read(async |db| db.damage().await).await? {
        Some(damage) => Err(Error::new(Code::StoreDamaged, damage)),
        None => Ok(Check::new("store", Finding::Intact, Vec::new())),
    }
}

async fn index(engine: &Engine, repair: bool) -> Result<Check> {
    if repair {
        engine.index().repair_index().await?;
    }
    let read = async |db: Db<'_>| Ok((db.unindexed(UNINDEXED_COUNTED).await?.len(), db.postings_are_sound().await?));
    let fault = match engine.store().read(read).await? {
        (0, true) => return Ok(Check::new("index", Finding::Indexed, Vec::new())),
        (0, false) => "The keyword index does not match the stored text.".to_owned(),
        (missing, _) => format!("Search cannot find at least {}.", text::count(missing, "item", "items")),
    };
    Ok(Check::failed("index", Problem::new(fault, "keepsake doctor --repair")))
}

async fn model(engine: &Engine) -> Result<Check> {
    let (provider, used) = (engine.settings().config.embeddings.provider, engine.vectors().borrow_model().await?);
    let model = engine.vectors().model();
    let finding = match (&model, model.space()) {
        _ if provider == Provider::Off => Finding::EmbeddingsOff,
        _ if diagnosis::lacks_pgvector(engine) => {
            return Ok(Check::failed("model", Problem::new("The database lacks pgvector.", problems::PGVECTOR)));
        }
        _ if !used => Finding::NoModelUsed,
        (_, Some(space)) => {
            let read = async |db: Db<'_>| db.count_pending(&db.every_scope().await?, space).await;
            Finding::ModelLoads { unembedded: engine.store().read(read).await? }
        }
        (Model::Failed(cause), _) if provider == Provider::Local => {
            let fix = "start the gateway, which fetches it, or check embeddings.modelDir";
            return Ok(Check::failed("model", Problem::new("The embedding model does not load.", fix).detail(cause)));
        }
        _ => Finding::HostsModel,
    };
    Ok(Check::new("model", finding, Vec::new()))
}

async fn sync(engine: &Engine) -> Result<Check> {
    let mut found = super::sync::problems(&engine.relay().sync_state().await?);
    Ok(match diagnosis::probe_service(engine).await? {
        None => Check::new("sync", Finding::SyncOff, found),
        Some(Probe::Answered(line)) => Check::new("sync", Finding::ServiceAnswered(line), found),
        Some(Probe::Unreachable(cause)) => {
            found.push(problems::of_service(cause));
            Check { name: "sync", outcome: Err(found) }
        }
    })
}

fn stuck(job: &Job, now: Millis) -> Option<Problem> {
    if let Some(failing) = problems::of_job(job) {
        return Some(failing.with_fix("mend the cause, then run: keepsake doctor --repair"));
    }
    let abandoned = job.holder.is_some() && job.due_at + time::HOUR < now;
    let summary = format!("A {} job was left half done.", job.kind.word());
    abandoned.then(|| Problem::new(summary, "start the gateway, or run: keepsake doctor --repair"))
}

async fn jobs(engine: &Engine, repair: bool) -> Result<Check> {
    let now = engine.now();
    if repair {
        engine.upkeep().retry_jobs(now).await?;
    }
    let jobs = engine.store().read(async |db| db.every_job().await).await?;
    let found = jobs.iter().filter_map(|job| stuck(job, now)).collect();
    Ok(Check::new("jobs", Finding::JobsWaiting(jobs.len()), found))
}

pub async fn checks(engine: &Engine, repair: bool) -> Result<Vec<Check>> {
    let settings = engine.settings();
    // A check that fails to run has found something too.
    let or_fault = |name, outcome: Result<Check>| {
        outcome.unwrap_or_else(|error| Check::failed(name, problems::of_store(&error, settings)))
    };
    let store = or_fault("store", integrity(engine).await);
    // Writing to a damaged store could make it worse.
    let repair = repair && store.outcome.is_ok();
    let of_setup = problems::of_setup(settings, &Vitals::without_gate(engine.screen()), engine.now());
    let mut checks = vec![
        Check::new("config", Finding::ConfigInForce, of_setup),
        permissions(&settings.dir, engine.files())?,
        store,
    ];
    checks.push(or_fault("index", index(engine, repair).await));
    checks.push(or_fault("model", model(engine).await));
    checks.push(or_fault("sync", sync(engine).await));
    checks.push(or_fault("jobs", jobs(engine, repair).await));
    for found in checks.iter_mut().filter_map(|check| check.outcome.as_mut().err()) {
        *found = found.drain(..).map(|problem| problem.screened(engine.screen())).collect();
    }
    Ok(checks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{records::job::JobKind, scope::ScopeId};

    #[test]
    fn a_job_is_stuck_if_it_failed_or_its_lease_ran_out_an_hour_ago() {
        let (retry, resume) = (
            "mend the cause, then run: keepsake doctor --repair",
            "start the gateway, or run: keepsake doctor --repair",
        );
        for (holder, error, now, expected) in [
            (None, None, 2 * time::HOUR, None),
            (Some(1), None, time::HOUR, None),
            (Some(1), None, time::HOUR + 1, Some(resume)),
            (None, Some("disk full"), 0, Some(retry)),
            (Some(1), Some("disk full"), 2 * time::HOUR, Some(retry)),
        ] {
            let error = error.map(str::to_owned);
            let job =
                Job { scope: ScopeId::NONE, kind: JobKind::Backup, due_at: 0, requests: 1, holder, attempts: 1, error };
            assert_eq!(stuck(&job, now).as_ref().map(Problem::fix), expected, "{job:?} at {now}");
        }
    }
}
