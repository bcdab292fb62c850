//! The request, if any, that would bring the service level with one row.

use super::{
    Progress,
    service::{Call, Service},
    wire::{self, Side, digest},
};
use crate::{
    Engine, Result,
    catalog::records::{DecisionStatus, Detail},
    id::Id,
    store::{
        Db,
        db::Json,
        memories::Memory,
        nodes::{Class, Node},
        outbox::{Pair, Route, Stage},
        sessions::Session,
        ties::SUPERSEDED_BY,
    },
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
    /// This other pair has to go out first.
    After(Pair),
    /// The sides agree.
    Rest,
    /// The row is gone, or is not one that goes out.
    Drop,
    /// The service has no route for it.
    Cannot(String),
}

pub fn send(purpose: Purpose, call: Call) -> Result<Plan> {
    Ok(Plan::Send(Write { purpose, call }))
}

fn labels(json: &str) -> Map<String, Value> {
    serde_json::from_str(json).unwrap_or_default()
}

/// What the service calls a row, or else the pair that is about to tell it of the row.
pub async fn counterpart(db: Db<'_>, of: &Pair, row: Id) -> Result<std::result::Result<String, Option<Pair>>> {
    let Some(pair) = db.pairs_of(of.scope, row).await?.into_iter().next() else { return Ok(Err(None)) };
    Ok(match pair.remote_id.clone().filter(|_| pair.stage != Stage::Gone && !pair.doubted) {
        Some(id) => Ok(id),
        None => Err(pair.pending.then_some(pair)),
    })
}

/// A pair in the light of what is stored.
pub struct Planner<'a> {
    pub engine: &'a Engine,
    pub db: Db<'a>,
    pub service: &'a Service,
    pub progress: &'a Progress,
    pub pair: &'a Pair,
}

impl Planner<'_> {
    /// Screens again, as the blocklist may have grown since the row was stored, and then adds the tags.
    async fn body(&self, route: Route, mut body: Value, sender: Option<&str>) -> Result<Value> {
        let mut labels = body["metadata"].as_object().cloned().unwrap_or_default();
        let sender = sender.map(Value::from).or_else(|| labels.get("sender_id").cloned());
        labels.retain(|key, _| !key.starts_with(wire::PREFIX));
        body["metadata"] = labels.into();
        self.engine.screen.json(&mut body);
        if let Some(sender) = sender {
            body["metadata"]["sender_id"] = sender;
        }
        body["metadata"][wire::SCOPE] = self.db.scope(self.pair.scope).await?.key().into();
        if let Some(tag) = &self.pair.tag {
            body["metadata"][wire::SUM] = digest(&[tag, &route.words(&body)]).into();
            body["metadata"][wire::TAG] = tag.as_str().into();
        }
        Ok(body)
    }

    /// A reference to something else at the service, unless one was refused.
    fn reference<T>(&self, to: Option<T>) -> Option<T> {
        to.filter(|_| !self.pair.agreed.0.bare)
    }

    async fn memory_body(&self, route: Route, memory: &Memory, mut body: Value) -> Result<Value> {
        body["metadata"] = labels(&memory.metadata).into();
        let mut body = self.body(route, body, memory.sender.as_deref()).await?;
        let labels = &mut body["metadata"];
        labels[wire::ORIGIN] = memory.origin.word().into();
        if self.pair.tag.is_some() && route == Route::Memory {
            labels[wire::STATUS] = wire::status(memory).into();
        }
        if let Some(project) = &memory.project {
            labels[wire::PROJECT] = self.engine.screen.text(project).into();
        }
        if memory.session_only {
            labels[wire::LIFETIME] = "session".into();
        }
        Ok(body)
    }

    async fn note(&self, memory: &Memory) -> Result<Plan> {
        let (side, agreed) = (Side::of(memory, self.pair.tag.is_some()), &self.pair.agreed.0.ours);
        let Some(id) = &self.pair.remote_id else {
            let project = self.reference(memory.project.as_ref());
            let fields = json!({ "content": memory.text, "project": project, "importance": memory.importance, "tier": memory.tier });
            let mut body = self.memory_body(Route::Memory, memory, fields).await?;
            body["agent_id"] = self.service.agent.as_str().into();
            if let Some(session) = self.reference(memory.session) {
                match counterpart(self.db, self.pair, Id::Session(session)).await? {
                    Ok(id) => body["session_id"] = id.into(),
                    // A session that keeps failing must not hold its memories back.
                    Err(Some(session)) if session.attempts < 3 => return Ok(Plan::After(session)),
                    Err(_) => {}
                }
            }
            return send(Purpose::Create(Route::Memory, side), Call::with("POST", Route::Memory.path(), body));
        };
        let path = format!("{}/{id}", Route::Memory.path());
        if (&side.text, &side.labels) != (&agreed.text, &agreed.labels) {
            let mut body = self.memory_body(Route::Memory, memory, json!({ "content": memory.text })).await?;
            if let Some((_, keys)) =
                self.engine.remote.leftovers.borrow().as_ref().filter(|(id, _)| *id == self.pair.id)
            {
                for key in keys {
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
        let side = Side::of(memory, false);
        if self.pair.doubted {
            return send(Purpose::Seek(route), self.engine.search_call(self.service, route, title, 50, 0.0));
        }
        match &self.pair.remote_id {
            Some(_) if side.text != self.pair.agreed.0.ours.text => {
                return Ok(Plan::Cannot(format!("the service has no way to change a {}", route.word())));
            }
            Some(id) => return self.ties(route, id).await,
            None => {}
        }
        let (project, mut path) = (self.reference(memory.project.as_ref()), route.path().to_owned());
        let fields = match detail {
            Detail::Pattern(pattern) => json!({
                "title": title, "description": pattern.description, "category": memory.category, "tags": pattern.tags,
                "example_code": pattern.example_code, "scope": pattern.reach, "source_project": project,
            }),
            Detail::Decision(decision) => {
                let (scopes, own) = ([memory.scope], [self.pair.item]);
                let earlier = self.db.ties_to(&scopes, &own).await?.into_iter().find(|tie| tie.label == SUPERSEDED_BY);
                if let Some(earlier) = self.reference(earlier) {
                    match counterpart(self.db, self.pair, earlier.origin).await? {
                        Ok(id) if self.db.pair_by_remote_id(route, &id).await?.is_some() => {
                            path = format!("{path}/{id}/supersede");
                        }
                        Err(Some(earlier)) => return Ok(Plan::After(earlier)),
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
        if self.pair.remote_id.is_some() {
            return self.ties(route, &self.engine.screen.text(&node.name)).await;
        }
        let body = self.body(route, fields, None).await?;
        send(Purpose::Create(route, Side::default()), Call::with("POST", route.path(), body))
    }

    async fn session(&self, session: &Session) -> Result<Plan> {
        if self.pair.remote_id.is_some() {
            return if session.ended_at.is_some() { self.end(session.summary.as_deref()) } else { Ok(Plan::Rest) };
        }
        if session.parent.is_some() {
            return Ok(Plan::Drop);
        }
        let (project, metadata) = (self.reference(session.project.as_ref()), session.metadata.as_deref().map(labels));
        let fields = json!({ "title": session.title, "project": project, "metadata": metadata });
        let mut body = self.body(Route::Session, fields, None).await?;
        body["external_id"] = format!("keepsake:{}", self.pair.tag.as_deref().unwrap_or_default()).into();
        body["agent_id"] = self.service.agent.as_str().into();
        send(Purpose::Create(Route::Session, Side::default()), Call::with("POST", "/v1/sessions/get-or-create", body))
    }

    fn end(&self, summary: Option<&str>) -> Result<Plan> {
        let side = Side { text: digest(&[summary.unwrap_or_default()]), ..Side::default() };
        if side == self.pair.agreed.0.ours {
            return Ok(Plan::Rest);
        }
        let path = format!("/v1/sessions/{}/end", self.pair.remote_id.as_deref().unwrap_or_default());
        let body = json!({ "summary": summary.map(|summary| self.engine.screen.text(summary)) });
        send(Purpose::End(side), Call::with("PUT", path, body))
    }

    fn erased(&self) -> Result<Plan> {
        let (Some(route), Some(id)) = (self.pair.route, &self.pair.remote_id) else { return Ok(Plan::Drop) };
        match route {
            Route::Memory | Route::Entity => {
                send(Purpose::Delete, Call::bare("DELETE", format!("{}/{id}", route.path())))
            }
            Route::Session if self.pair.agreed.0.ours == Side::default() => self.end(None),
            Route::Session => Ok(Plan::Drop),
            _ => Ok(Plan::Cannot(format!("forgotten here, but the service has no way to delete a {}", route.word()))),
        }
    }

    pub async fn plan(&self) -> Result<Plan> {
        let Pair { scope, item, stage, .. } = *self.pair;
        let plan = match item {
            _ if matches!(stage, Stage::Gone | Stage::Missed) => Some(Plan::Rest),
            Id::Memory(row) => match (self.db.memories(&[scope], &[row]).await?.pop(), &self.pair.remote_id) {
                (None, _) => None,
                (Some(_), Some(id)) if stage == Stage::Suspect => {
                    Some(send(Purpose::Confirm, Call::bare("GET", format!("{}/{id}", Route::Memory.path())))?)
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
