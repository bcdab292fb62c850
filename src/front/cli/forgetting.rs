//! `forget`.

use super::{NOT_FOUND, PROBLEM, Reply, browsing, grammar::Forget, shown};
use crate::{
    Code, Engine, Result,
    front::slash::curating,
    memory::{
        curate::choice::{Choice, Target},
        recall::Query,
    },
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

pub async fn forget(engine: &Engine, arguments: &Forget) -> Result<Reply> {
    if let Some(sender) = &arguments.sender {
        return forget_sender(engine, sender, arguments.yes).await;
    }
    let (mut targets, mut unknown) = (Vec::new(), None);
    for id in &arguments.what {
        match engine.browse().access_to(id).await {
            Ok(access) => targets.push(Target { access, id: id.clone() }),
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
            match engine.curate().choose(Query::new(&words, &access, engine.now(), 0)).await? {
                Choice::One(hit) => {
                    targets.push(Target { access: access.clone(), id: hit.item.id().to_string() });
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
    let forgotten = engine.curate().forget_each(&targets).await?;
    let erased: Value = forgotten.iter().map(|one| json!({ "id": one.id, "copies": one.copies })).collect();
    Ok(Reply::new(forgotten.iter().flat_map(curating::forgot).collect(), json!({ "forgotten": erased })))
}
