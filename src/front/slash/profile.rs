//! `/memory-profile`.

use crate::{
    Engine, Result,
    memory::browse::listing::Fact,
    model::{id::Id, scope::Access},
};
use language::text;

pub fn lines(profile: &[Fact]) -> Vec<String> {
    if profile.is_empty() {
        return vec![
            "No profile yet. It grows from what you say of yourself, your household and your rules.".to_owned(),
        ];
    }
    profile
        .iter()
        .map(|Fact { memory, .. }| format!("• [{}] {}", Id::Memory(memory.id), text::one_line(&memory.text)))
        .collect()
}

pub async fn profile(engine: &Engine, access: &Access) -> Result<Vec<String>> {
    Ok(lines(&engine.browse().profile(access, engine.now(), &engine.settings().zone).await?))
}
