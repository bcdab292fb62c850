//! `/memory-conflicts`.

use crate::{Engine, Result, memory::facts::conflicts::Resolved, model::scope::Access};
use language::text;

const SHOWN: usize = 10;

pub async fn conflicts(engine: &Engine, access: &Access, keep: Option<&str>) -> Result<Vec<String>> {
    if let Some(id) = keep {
        let Resolved { kept, was_settled } = engine.facts().resolve(access, id).await?;
        return Ok(vec![format!(
            "{}: {}",
            if was_settled { "Already kept" } else { "Kept" },
            text::one_line(&kept.text)
        )]);
    }
    let conflicts = engine.facts().conflicts(access, SHOWN).await?;
    if conflicts.is_empty() {
        return Ok(vec!["No conflicts.".to_owned()]);
    }
    let mut lines = vec!["Which is right?".to_owned()];
    for conflict in conflicts {
        lines.push(String::new());
        lines.extend(conflict.sides(&engine.settings().zone).into_iter().map(|side| format!("• {side}")));
    }
    lines.push("\nAnswer with: /memory-conflicts <id>".to_owned());
    Ok(lines)
}
