//! The tools that the model can call. Each is declared once, in [`TOOLS`], by the type of its arguments.

mod agenda;
pub(super) mod agents;
pub(super) mod assembly;
mod conflicts;
mod context;
pub(super) mod decisions;
pub(super) mod entities;
mod forget;
mod health;
mod memories;
pub(super) mod patterns;
pub(super) mod projects;
mod relationships;
pub(super) mod search;
pub(super) mod sessions;
pub(super) mod shapes;
mod store;
mod values;

use super::api::given;
use crate::{
    Code, Engine, Error, Result,
    config::{
        Config,
        groups::{self, Group},
        settings::HostSettings,
    },
    model::{json, scope::Caller, visible},
};
pub(super) use context::Context;
use futures_util::future::LocalBoxFuture;
use language::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

/// A call, with what the gate knows of the turn that makes it.
#[derive(Deserialize, Serialize)]
pub struct Call {
    name: String,
    caller: Caller,
    /// The host's key for the chat.
    pub chat: Option<String>,
    pub prompt_id: Option<String>,
    pub prompt: Option<String>,
    /// What other tools have returned in this turn.
    pub tool_output: String,
    /// What came with the prompt, and is not its sender's.
    pub foreign: String,
}

impl Call {
    pub fn new(name: String, caller: Caller) -> Self {
        Self {
            name,
            caller,
            chat: None,
            prompt_id: None,
            prompt: None,
            tool_output: String::new(),
            foreign: String::new(),
        }
    }

    pub fn is_search(&self) -> bool {
        TOOLS.iter().any(|tool| tool.name == self.name && tool.searches)
    }
}

/// How many entries a list has if the model does not say.
const LISTED: usize = 20;

#[derive(Clone, Default, Deserialize, JsonSchema)]
struct Labels(#[schemars(with = "std::collections::BTreeMap<String, String>")] Map<String, Value>);

/// JSON in which stored text cannot open or close an element of the prompt, nor hide a character in an escape.
fn printed(value: &Value) -> String {
    visible::json(value.clone()).to_string().replace('<', "\\u003c").replace('>', "\\u003e")
}

struct Reply {
    /// For the model.
    text: String,
    /// The same as data.
    details: Value,
}

impl Reply {
    fn new(text: impl Into<String>, details: Value) -> Self {
        Self { text: text.into(), details }
    }

    /// The usual reply: its text is the result's JSON.
    fn result(result: Value) -> Self {
        Self::new(printed(&result), json!({ "result": result }))
    }

    /// As [`Self::result`], for the tools whose details are the result itself.
    fn bare(result: Value) -> Self {
        Self::new(printed(&result), result)
    }

    fn into_json(self) -> Value {
        json!({ "content": [{ "type": "text", "text": self.text }], "details": self.details })
    }
}

/// The arguments of a tool. The type's doc comment is the tool's description.
trait Arguments: DeserializeOwned + JsonSchema {
    async fn run(self, context: &Context<'_>) -> Result<Reply>;
}

pub struct Tool {
    pub name: &'static str,
    pub label: &'static str,
    pub group: Group,
    /// In the model's tool list on every turn. The others cost one line of the system prompt.
    pub everyday: bool,
    /// It waits for no write, not even that of its own turn's prompt.
    pub searches: bool,
    /// Offered over MCP.
    pub for_other_agents: bool,
    schema: fn() -> Value,
    run: for<'a> fn(&'a Context<'a>, Value) -> LocalBoxFuture<'a, Result<Reply>>,
}

const fn tool<T: Arguments>(group: Group, name: &'static str, label: &'static str) -> Tool {
    Tool {
        name,
        label,
        group,
        everyday: false,
        searches: false,
        for_other_agents: false,
        schema: json::schema::<T>,
        run: |context, arguments| Box::pin(async move { json::arguments::<T>(arguments)?.run(context).await }),
    }
}

impl Tool {
    /// Its description, and the schema of its parameters.
    pub fn described(&self) -> (Option<Value>, Value) {
        let mut parameters = (self.schema)();
        (parameters.as_object_mut().and_then(|schema| schema.shift_remove("description")), parameters)
    }

    const fn for_other_agents(self) -> Self {
        Self { for_other_agents: true, ..self }
    }

    const fn everyday(self) -> Self {
        Self { everyday: true, ..self }
    }

    const fn searches(self) -> Self {
        Self { searches: true, ..self }
    }
}

pub const TOOLS: &[Tool] = &[
    tool::<store::Store>(Group::Memory, "memory_store", "Store a memory").everyday().for_other_agents(),
    tool::<search::Recall>(Group::Memory, "memory_recall", "Search memory").everyday().searches().for_other_agents(),
    tool::<forget::Forget>(Group::Memory, "memory_forget", "Forget a memory").everyday().for_other_agents(),
    tool::<memories::List>(Group::Memory, "memory_list", "List memories"),
    tool::<memories::Inspect>(Group::Memory, "memory_get", "Get a memory"),
    tool::<memories::Inspect>(Group::Memory, "memory_inspect", "Inspect a memory"),
    tool::<memories::Update>(Group::Memory, "memory_update", "Correct a memory").for_other_agents(),
    tool::<store::Batch>(Group::Memory, "memory_batch_store", "Store several memories"),
    tool::<assembly::Digest>(Group::Memory, "memory_context", "Gather context").searches(),
    tool::<memories::Promote>(Group::Memory, "memory_promote", "Set a memory's importance"),
    tool::<conflicts::Resolve>(Group::Memory, "memory_resolve", "Settle a contradiction"),
    tool::<values::Working>(Group::Memory, "memory_working", "Working values"),
    tool::<values::Lasting>(Group::Memory, "memory_value", "Long-term values"),
    tool::<agenda::Agenda>(Group::Memory, "memory_agenda", "List or change the agenda").for_other_agents(),
    tool::<entities::Create>(Group::Entity, "entity_create", "Create an entity"),
    tool::<entities::Link>(Group::Entity, "entity_link", "Link an entity"),
    tool::<entities::Edit>(Group::Entity, "entity_edit", "Rename or merge an entity"),
    tool::<entities::List>(Group::Entity, "entity_list", "List entities"),
    tool::<entities::Neighbourhood>(Group::Entity, "entity_graph", "Walk the entity graph"),
    tool::<agents::List>(Group::Agent, "agent_list", "List agents"),
    tool::<agents::Create>(Group::Agent, "agent_create", "Create an agent"),
    tool::<agents::Get>(Group::Agent, "agent_get", "Get an agent"),
    tool::<sessions::Start>(Group::Session, "session_start", "Start a session"),
    tool::<sessions::End>(Group::Session, "session_end", "End a session"),
    tool::<sessions::Recall>(Group::Session, "session_recall", "Recall a session"),
    tool::<sessions::List>(Group::Session, "session_list", "List sessions"),
    tool::<decisions::Record>(Group::Decision, "decision_record", "Record a decision"),
    tool::<decisions::List>(Group::Decision, "decision_list", "List decisions"),
    tool::<decisions::Supersede>(Group::Decision, "decision_supersede", "Supersede a decision"),
    tool::<decisions::Check>(Group::Decision, "decision_check", "Check earlier decisions").searches(),
    tool::<patterns::Create>(Group::Pattern, "pattern_create", "Create a pattern"),
    tool::<patterns::Search>(Group::Pattern, "pattern_search", "Search patterns").searches(),
    tool::<patterns::Adopt>(Group::Pattern, "pattern_adopt", "Adopt a pattern"),
    tool::<patterns::Suggest>(Group::Pattern, "pattern_suggest", "Suggest patterns"),
    tool::<projects::Register>(Group::Project, "project_register", "Register a project"),
    tool::<projects::List>(Group::Project, "project_list", "List projects"),
    tool::<projects::Info>(Group::Project, "project_info", "Show a project"),
    tool::<relationships::Add>(Group::Project, "project_add_relationship", "Relate two projects"),
    tool::<relationships::Dependencies>(Group::Project, "project_dependencies", "List dependencies"),
    tool::<relationships::Dependents>(Group::Project, "project_dependents", "List dependents"),
    tool::<relationships::Related>(Group::Project, "project_related", "List related projects"),
    tool::<relationships::Impact>(Group::Project, "project_impact", "Trace a change"),
    tool::<patterns::Shared>(Group::Project, "project_shared_patterns", "List shared patterns"),
    tool::<projects::Briefing>(Group::Project, "project_context", "Load a project's context"),
    tool::<health::Health>(Group::Health, "memory_health", "Check memory's health"),
    tool::<store::StoreAsync>(Group::V2, "memory_store_async", "Store a memory without waiting"),
    tool::<memories::Progress>(Group::V2, "memory_status", "Check a stored memory"),
    tool::<assembly::Build>(Group::V2, "context_build", "Build context").searches(),
];

/// The tools that `enabledTools` lets through.
pub fn enabled(config: &Config) -> impl Iterator<Item = &'static Tool> + use<> {
    let groups = groups::enabled(config);
    TOOLS.iter().filter(move |tool| groups.contains(&tool.group))
}

/// The tools that the model is offered. While memory-core is loaded, the name `memory_get` is its own.
pub fn offered(config: &Config, host: Option<&HostSettings>) -> Vec<&'static Tool> {
    let taken = host.is_some_and(|host| host.has_memory_core);
    enabled(config).filter(|tool| !(taken && tool.name == "memory_get")).collect()
}

pub fn names() -> Vec<&'static str> {
    TOOLS.iter().map(|tool| tool.name).collect()
}

pub fn exists(name: &str) -> bool {
    TOOLS.iter().any(|tool| tool.name == name)
}

/// A failure as the model gets it.
pub fn failure(error: &Error) -> Value {
    Reply::new(format!("Error: {error}"), json!({ "error": error.message, "code": error.code })).into_json()
}

pub async fn run(engine: &Engine, call: Call, arguments: Value) -> Result<Value> {
    let unknown = || Error::new(Code::NotFound, format!("there is no tool called \"{}\"", text::clip(&call.name, 64)));
    let tool = TOOLS.iter().find(|tool| tool.name == call.name).ok_or_else(unknown)?;
    let access = engine.access(call.caller.clone())?;
    Ok((tool.run)(&Context::of_call(engine, &access, &call), arguments).await?.into_json())
}
