//! `/memory-conflicts`.

use crate::{Engine, Result, model::scope::Access};
use language::text;

const SHOWN: usize = 10;

pub async fn conflicts(engine: &Engine, access: &Access, keep: Option<&str>) -> Result<Vec<String>> {
    if let Some(id) = keep {
        return Ok(vec![format!("Kept: {}", text::one_line(&engine.facts().resolve(access, id).await?.text))]);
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
