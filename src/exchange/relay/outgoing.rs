//! The request, if any, that would bring the service up to date with one row.

use super::{
    Relay,
    mapping::{Counterpart, counterpart},
    progress::Progress,
    service::{Call, MOST_HITS, Service, encoded},
    wire::{self, digest},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            detail::{DecisionStatus, Detail},
            link::{ADOPTED_BY, SUPERSEDED_BY},
            memory::Memory,
            node::{Class, Node},
            outbox::{Mapping, Route, Side, Stage},
            session::Session,
        },
        row::Json,
    },
    store::Db,
};
use serde_json::{Map, Value, json};

pub enum Purpose {
    Create(Route, Side),
    /// New text or metadata.
    Reword(Side),
    Reweigh(Side),
    End(Side),
    /// With the tie's digest.
    Tie(String),
    Delete,
    /// Asks whether a row that a listing lacked is deleted.
    Confirm,
    /// Searches for a row whose reply was lost.
    Seek(Route),
}

pub struct Write {
    pub purpose: Purpose,
    pub call: Call,
}

#[allow(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Plan {
    Send(Write),
    /// This other mapping has to go out first.
    After(Mapping),
    /// The sides agree.
    Nothing,
    /// The row is gone, or is not one that goes out.
    Drop,
    /// The service has no route for it.
    Cannot(String),
}

fn send(purpose: Purpose, call: Call) -> Result<Plan> {
    Ok(Plan::Send(Write { purpose, call }))
}

fn labels(json: &str) -> Map<String, Value> {
    serde_json::from_str(json).unwrap_or_default()
}

/// Compares one mapping with the row that is stored.
pub struct Planner<'a> {
    pub relay: &'a Relay,
    pub db: Db<'a>,
    pub service: &'a Service,
    pub progress: &'a Progress,
    pub mapping: &'a Mapping,
}

impl Planner<'_> {
    /// Screens again, as the blocklist may have grown since the row was stored, and then adds the tags.
    async fn body(&self, route: Route, mut body: Value, sender: Option<&str>) -> Result<Value> {
        let mut labels = body["metadata"].as_object().cloned().unwrap_or_default();
        let sender = sender.map(Value::from).or_else(|| labels.get("sender_id").cloned());
        labels.retain(|key, _| !key.starts_with(wire::PREFIX));
        body["metadata"] = labels.into();
        self.relay.screen.json(&mut body);
        if let Some(sender) = sender {
            body["metadata"]["sender_id"] = sender;
        }
        body["metadata"][wire::SCOPE] = self.db.scope(self.mapping.scope).await?.key().into();
        if let Some(tag) = &self.mapping.tag {
            body["metadata"][wire::SUM] = digest(&[tag, &wire::text_digest(route, &body)]).into();
            body["metadata"][wire::TAG] = tag.as_str().into();
        }
        Ok(body)
    }

    /// A reference to something else at the service, unless one was refused.
    fn reference<T>(&self, to: Option<T>) -> Option<T> {
        to.filter(|_| !self.mapping.agreed.0.bare)
    }

    async fn memory_body(&self, route: Route, memory: &Memory, mut body: Value) -> Result<Value> {
        body["metadata"] = labels(&memory.metadata).into();
        let mut body = self.body(route, body, memory.sender.as_deref()).await?;
        let labels = &mut body["metadata"];
        labels[wire::ORIGIN] = memory.origin.word().into();
        if self.mapping.tag.is_some() && route == Route::Memory {
            labels[wire::STATUS] = wire::status(memory).into();
            for (key, label) in wire::extras(memory) {
                labels[key] = self.relay.screen.text(&label).into();
            }
        }
        if let Some(project) = &memory.project {
            labels[wire::PROJECT] = self.relay.screen.text(project).into();
        }
        if memory.session_only {
            labels[wire::LIFETIME] = "session".into();
        }
        Ok(body)
    }

    /// The first tie that has yet to go out: to an entity, to a project that adopts it, or between projects.
    /// `own` is the row's id at the service, or a project's slug.
    async fn ties(&self, route: Route, own: &str) -> Result<Plan> {
        let (scope, screen) = (self.mapping.scope, &self.relay.screen);
        for tie in self.db.ties_from(&[scope], &[self.mapping.item]).await? {
            let mark = digest(&[&tie.label, &tie.target.to_string()]);
            if self.mapping.agreed.0.ties.contains(&mark) {
                continue;
            }
            let Some(target) = self.db.nodes(scope, tie.target.node().as_slice()).await?.pop() else { continue };
            let target_id = match counterpart(self.db, self.mapping.scope, tie.target).await? {
                Counterpart::Known(id) => id,
                Counterpart::Waiting(first) => return Ok(Plan::After(first)),
                Counterpart::Absent => continue,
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
        Ok(Plan::Nothing)
    }

    async fn note(&self, memory: &Memory) -> Result<Plan> {
        let (side, agreed) = (wire::side_of(memory, self.mapping.tag.is_some()), &self.mapping.agreed.0.ours);
        let Some(id) = &self.mapping.remote_id else {
            let project = self.reference(memory.project.as_ref());
            let fields = json!({ "content": memory.text, "project": project, "importance": memory.importance, "tier": memory.tier });
            let mut body = self.memory_body(Route::Memory, memory, fields).await?;
            body["agent_id"] = self.service.agent.as_str().into();
            if let Some(session) = self.reference(memory.session) {
                match counterpart(self.db, self.mapping.scope, Id::Session(session)).await? {
                    Counterpart::Known(id) => body["session_id"] = id.into(),
                    // A session that keeps failing must not hold its memories back.
                    Counterpart::Waiting(session) if session.attempts < 3 => return Ok(Plan::After(session)),
                    _ => {}
                }
            }
            return send(Purpose::Create(Route::Memory, side), Call::with("POST", wire::path(Route::Memory), body));
        };
        let path = format!("{}/{id}", wire::path(Route::Memory));
        if (&side.text, &side.labels) != (&agreed.text, &agreed.labels) {
            let mut body = self.memory_body(Route::Memory, memory, json!({ "content": memory.text })).await?;
            if let Some(left) = self.relay.leftovers.borrow().as_ref().filter(|left| left.mapping == self.mapping.id) {
                for key in &left.keys {
                    body["metadata"].as_object_mut().map(|labels| labels.entry(key).or_insert(Value::Null));
                }
            }
            let method = if self.progress.patches { "PATCH" } else { "PUT" };
            return send(Purpose::Reword(side), Call::with(method, path, body));
        }
        if side.weight != agreed.weight {
            let body = json!({ "importance": memory.importance, "tier": memory.tier });
            return send(Purpose::Reweigh(side), Call::with("PUT", format!("{path}/importance"), body));
        }
        self.ties(Route::Memory, id).await
    }

    async fn record(&self, memory: &Memory, detail: &Detail) -> Result<Plan> {
        let (route, title) = match detail {
            Detail::Decision(decision) => (Route::Decision, &decision.title),
            Detail::Pattern(pattern) => (Route::Pattern, &pattern.title),
        };
        let side = wire::side_of(memory, false);
        if self.mapping.doubted {
            return send(Purpose::Seek(route), self.relay.search_call(self.service, route, title, MOST_HITS, 0.0));
        }
        match &self.mapping.remote_id {
            Some(_) if side.text != self.mapping.agreed.0.ours.text => {
                return Ok(Plan::Cannot(format!("the service has no way to change a {}", route.word())));
            }
            Some(id) => return self.ties(route, id).await,
            None => {}
        }
        let (project, mut path) = (self.reference(memory.project.as_ref()), wire::path(route).to_owned());
        let fields = match detail {
            Detail::Pattern(pattern) => json!({
                "title": title, "description": pattern.description, "category": memory.category, "tags": pattern.tags,
                "example_code": pattern.example_code, "scope": pattern.reach, "source_project": project,
            }),
            Detail::Decision(decision) => {
                let (scopes, own) = ([memory.scope], [self.mapping.item]);
                let earlier = self.db.ties_to(&scopes, &own).await?.into_iter().find(|tie| tie.label == SUPERSEDED_BY);
                if let Some(earlier) = self.reference(earlier) {
                    match counterpart(self.db, self.mapping.scope, earlier.origin).await? {
                        Counterpart::Known(id) if self.db.mapping_by_remote_id(route, &id).await?.is_some() => {
                            path = format!("{path}/{id}/supersede");
                        }
                        Counterpart::Waiting(earlier) => return Ok(Plan::After(earlier)),
                        _ => {}
                    }
                }
                // Its successor supersedes it there.
                let succeeded = self.db.ties_from(&scopes, &own).await?.iter().any(|tie| tie.label == SUPERSEDED_BY);
                let status = if succeeded { DecisionStatus::Active } else { memory.decision_status() };
                json!({
                    "title": title, "rationale": decision.rationale, "alternatives": decision.alternatives,
                    "tags": decision.tags, "status": status, "project_slug": project, "agent_id": self.service.agent,
                })
            }
        };
        send(Purpose::Create(route, side), Call::with("POST", path, self.memory_body(route, memory, fields).await?))
    }

    async fn node(&self, node: &Node) -> Result<Plan> {
        let detail = &node.detail.0;
        let (route, fields) = match node.class {
            Class::Agent => return Ok(Plan::Drop),
            Class::Entity => (
                Route::Entity,
                json!({ "name": node.name, "type": node.kind, "metadata": detail.metadata, "agent_id": self.service.agent }),
            ),
            Class::Project => (
                Route::Project,
                json!({
                    "slug": node.name, "name": detail.title.as_ref().unwrap_or(&node.name), "description": detail.description,
                    "stack": detail.stack, "repo_url": detail.repo_url, "metadata": detail.metadata,
                }),
            ),
        };
        if self.mapping.remote_id.is_some() {
            return self.ties(route, &self.relay.screen.text(&node.name)).await;
        }
        let body = self.body(route, fields, None).await?;
        send(Purpose::Create(route, Side::default()), Call::with("POST", wire::path(route), body))
    }

    async fn session(&self, session: &Session) -> Result<Plan> {
        if self.mapping.remote_id.is_some() {
            return if session.ended_at.is_some() { self.end(session.summary.as_deref()) } else { Ok(Plan::Nothing) };
        }
        if session.parent.is_some() {
            return Ok(Plan::Drop);
        }
        let (project, metadata) = (self.reference(session.project.as_ref()), session.metadata.as_deref().map(labels));
        let fields = json!({ "title": session.title, "project": project, "metadata": metadata });
        let mut body = self.body(Route::Session, fields, None).await?;
        body["external_id"] = format!("keepsake:{}", self.mapping.tag.as_deref().unwrap_or_default()).into();
        body["agent_id"] = self.service.agent.as_str().into();
        send(Purpose::Create(Route::Session, Side::default()), Call::with("POST", "/v1/sessions/get-or-create", body))
    }

    fn end(&self, summary: Option<&str>) -> Result<Plan> {
        let side = Side { text: digest(&[summary.unwrap_or_default()]), ..Side::default() };
        if side == self.mapping.agreed.0.ours {
            return Ok(Plan::Nothing);
        }
        let path = format!("/v1/sessions/{}/end", self.mapping.remote_id.as_deref().unwrap_or_default());
        let body = json!({ "summary": summary.map(|summary| self.relay.screen.text(summary)) });
        send(Purpose::End(side), Call::with("PUT", path, body))
    }

    fn erased(&self) -> Result<Plan> {
        let (Some(route), Some(id)) = (self.mapping.route, &self.mapping.remote_id) else { return Ok(Plan::Drop) };
        match route {
            Route::Memory | Route::Entity => {
                send(Purpose::Delete, Call::bare("DELETE", format!("{}/{id}", wire::path(route))))
            }
            Route::Session if self.mapping.agreed.0.ours == Side::default() => self.end(None),
            Route::Session => Ok(Plan::Drop),
            _ => Ok(Plan::Cannot(format!("forgotten here, but the service has no way to delete a {}", route.word()))),
        }
    }

    pub async fn plan(&self) -> Result<Plan> {
        let Mapping { scope, item, stage, .. } = *self.mapping;
        let plan = match item {
            _ if matches!(stage, Stage::Gone | Stage::Missed) => Some(Plan::Nothing),
            Id::Memory(row) => match (self.db.memories(&[scope], &[row]).await?.pop(), &self.mapping.remote_id) {
                (None, _) => None,
                (Some(_), Some(id)) if stage == Stage::Suspect => {
                    Some(send(Purpose::Confirm, Call::bare("GET", format!("{}/{id}", wire::path(Route::Memory))))?)
                }
                (Some(memory), _) => Some(match &memory.detail {
                    Some(Json(detail)) => self.record(&memory, detail).await?,
                    None => self.note(&memory).await?,
                }),
            },
            Id::Node(row) => match self.db.nodes(scope, &[row]).await?.pop() {
                Some(node) => Some(self.node(&node).await?),
                None => None,
            },
            Id::Session(row) => match self.db.session(scope, row).await? {
                Some(session) => Some(self.session(&session).await?),
                None => None,
            },
            Id::Message(_) => None,
        };
        plan.map_or_else(|| self.erased(), Ok)
    }
}
