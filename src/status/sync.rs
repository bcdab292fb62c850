//! What is wrong with sync.

use super::problems::Problem;
use crate::{
    exchange::relay::report::{SyncState, Trouble},
    model::time::DAY,
};
use language::text;

pub fn writes(count: usize) -> String {
    text::count(count, "write", "writes")
}

fn problem(trouble: &Trouble) -> Problem {
    let retried = "it is retried by itself; if it lasts, check apiUrl and the network";
    match trouble {
        Trouble::Misconfigured(fault) => {
            Problem::new(format!("Nothing is synced: {fault}."), "correct it in Keepsake's config")
        }
        Trouble::KeyRefused => Problem::new(
            "Sync is paused: MemoryRelay refused the key (401). Memory works locally.",
            "set a valid apiKey; the writes that wait then go out",
        ),
        Trouble::Failing(cause) => Problem::new("Sync is failing. Memory works locally.", retried).detail(cause),
        Trouble::PullFailed(cause) => Problem::new("The last pull from MemoryRelay failed.", retried).detail(cause),
        Trouble::WriteKeepsFailing { item, times } => {
            Problem::new("A write to MemoryRelay keeps failing.", retried).detail(format!("[{item}] {times} times"))
        }
    }
}

pub fn problems(SyncState { details, set_aside, .. }: &SyncState) -> Vec<Problem> {
    let mut problems = Vec::from_iter(details.trouble.as_ref().map(problem));
    if details.refusals.first().is_some_and(|latest| latest.at > details.at - DAY) {
        problems.push(Problem::new(
            format!("Sync has set aside {} that MemoryRelay will not take.", writes(*set_aside)),
            "the owner's /memory-status names them; one that is changed is tried again",
        ));
    }
    problems
}
