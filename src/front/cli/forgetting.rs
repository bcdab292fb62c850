//! `forget`.

use super::{NOT_FOUND, PROBLEM, Reply, browsing, grammar::Forget, shown};
use crate::{
    Code, Engine, Result,
    front::{
        api::forget::{copies, report_json},
        slash::{curating, forget::lines},
    },
    memory::curate::{Candidate, Consent, Outcome, Wish},
};
use serde_json::{Value, json};

async fn forget_sender(engine: &Engine, sender: &str, confirmed: bool) -> Result<Reply> {
    let traces = engine.forget().traces_of(sender).await?;
    let (who, amount) = (format!("{}:{}", traces.channel, traces.sender), curating::amount(traces.held));
    let line = match confirmed {
        true => engine.forget().erase_sender(&traces).await.map(|()| format!("Erased {amount} of {}.", shown(&who)))?,
        false => format!("{} has {amount}. Nothing was erased; add --yes to erase them for good.", shown(&who)),
    };
    let data = json!({ "sender": who, "erased": confirmed, "messages": traces.held.messages, "memories": traces.held.memories });
    Ok(Reply::new(vec![line], data).exit_if(!confirmed, PROBLEM))
}

fn data(outcome: &Outcome) -> Value {
    let candidate = |Candidate { id, hit }: &Candidate| {
        let mut data = hit.to_json();
        data["id"] = id.as_str().into();
        data
    };
    match outcome {
        Outcome::Unclear(found) => {
            json!({ "forgotten": [], "candidates": found.all.iter().map(candidate).collect::<Value>() })
        }
        Outcome::Found(report) => {
            // The copies are those of all, and are counted with the first.
            let named = report.named.iter().filter(|_| report.is_erased).enumerate();
            let forgotten = named
                .map(|(place, (id, _))| json!({ "id": id, "copies": if place == 0 { copies(report) } else { 0 } }));
            let mut data = report_json(report, usize::MAX);
            data["forgotten"] = forgotten.collect();
            data
        }
    }
}

pub async fn forget(engine: &Engine, Forget { what, sender, flags, ids_only, within }: &Forget) -> Result<Reply> {
    if let Some(sender) = sender {
        return forget_sender(engine, sender, flags.yes && !flags.dry_run).await;
    }
    // An id works in any scope.
    let mut accesses = Vec::new();
    for id in what {
        match engine.browse().access_to(id).await {
            Err(error) if error.code == Code::NotFound => {}
            access => accesses.push(access?),
        }
    }
    let ids_only = *ids_only || !accesses.is_empty();
    accesses.extend(browsing::accesses(engine, within).await?);
    let wish = Wish { consent: Consent::Listed, ..Wish::default() };
    let outcome = flags.run(engine, &accesses, &what.join(" "), ids_only, wish).await?;
    let reply = Reply::new(lines(&outcome, "keepsake forget", &engine.settings().zone), data(&outcome));
    Ok(match outcome {
        Outcome::Unclear(_) => reply.exit_if(true, NOT_FOUND),
        Outcome::Found(report) => reply.exit_if(!report.is_erased && !flags.dry_run, PROBLEM),
    })
}
