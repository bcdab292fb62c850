//! The ties that follow a row out: to an entity, to a project that adopts it, and between projects.

use super::{
    outgoing::{Plan, Planner, Purpose, counterpart, send},
    service::{Call, encoded},
    wire::digest,
};
use crate::{
    Result,
    store::{nodes::Class, outbox::Route, ties::ADOPTED_BY},
};
use serde_json::{Value, json};

impl Planner<'_> {
    /// The first tie that has yet to go out. `own` is the row's id at the service, or a project's slug.
    pub async fn ties(&self, route: Route, own: &str) -> Result<Plan> {
        let (scope, screen) = (self.pair.scope, &self.engine.screen);
        for tie in self.db.ties_from(&[scope], &[self.pair.item]).await? {
            let mark = digest(&[&tie.label, &tie.target.to_string()]);
            if self.pair.agreed.0.ties.contains(&mark) {
                continue;
            }
            let Some(target) = self.db.nodes(scope, tie.target.node().as_slice()).await?.pop() else { continue };
            let target_id = match counterpart(self.db, self.pair, tie.target).await? {
                Ok(id) => id,
                Err(Some(first)) => return Ok(Plan::After(first)),
                Err(None) => continue,
            };
            let (label, name) = (screen.text(&tie.label), screen.text(&target.name));
            let (path, body) = match (route, target.class) {
                (Route::Memory, Class::Entity) => (
                    "/v1/entities/links".to_owned(),
                    json!({ "entity_id": target_id, "memory_id": own, "relationship": label }),
                ),
                (Route::Pattern, Class::Project) if tie.label == ADOPTED_BY => {
                    (format!("/v1/patterns/{own}/adopt"), json!({ "project": name }))
                }
                (Route::Project, Class::Project) => {
                    let mut metadata: Value = tie.metadata.and_then(|json| json.parse().ok()).unwrap_or_default();
                    screen.json(&mut metadata);
                    let body = json!({ "target_project": name, "relationship_type": label, "metadata": metadata });
                    (format!("/v1/projects/{}/relationships", encoded(own)), body)
                }
                _ => continue,
            };
            return send(Purpose::Tie(mark), Call::with("POST", path, body));
        }
        Ok(Plan::Rest)
    }
}
