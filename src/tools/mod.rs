//! The tools that the model can call. Each is declared once, in [`TOOLS`], by the type of its arguments.

mod conflicts;
mod groups;
mod memories;
mod values;

use crate::{
    Code, Engine, Error, Result, json,
    scope::{Access, Caller},
    text,
};
use futures_util::future::LocalBoxFuture;
pub use groups::{Group, enabled, unknown_groups};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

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
}

impl Call {
    pub fn new(name: String, caller: Caller) -> Self {
        Self { name, caller, chat: None, prompt_id: None, prompt: None, tool_output: String::new() }
    }
}

struct Context<'a> {
    engine: &'a Engine,
    access: Access,
    call: Call,
}

/// Text for the model, and the same as data.
type Reply = (String, Value);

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
    pub schema: fn() -> Value,
    run: for<'a> fn(&'a Context<'a>, Value) -> LocalBoxFuture<'a, Result<Reply>>,
}

const fn tool<T: Arguments>(name: &'static str, label: &'static str) -> Tool {
    Tool {
        name,
        label,
        group: Group::Memory,
        everyday: true,
        schema: json::schema::<T>,
        run: |context, arguments| Box::pin(async move { json::arguments::<T>(arguments)?.run(context).await }),
    }
}

impl Tool {
    const fn on_request(self) -> Self {
        Self { everyday: false, ..self }
    }
}

pub const TOOLS: &[Tool] = &[
    tool::<memories::Store>("memory_store", "Store a memory"),
    tool::<memories::Recall>("memory_recall", "Search memory"),
    tool::<memories::Forget>("memory_forget", "Forget a memory"),
    tool::<conflicts::Resolve>("memory_resolve", "Settle a contradiction").on_request(),
    tool::<values::Working>("memory_working", "Working values").on_request(),
    tool::<values::Lasting>("memory_value", "Long-term values").on_request(),
];

pub fn exists(name: &str) -> bool {
    TOOLS.iter().any(|tool| tool.name == name)
}

fn result(text: String, details: Value) -> Value {
    json!({ "content": [{ "type": "text", "text": text }], "details": details })
}

/// A failure as the model gets it.
pub fn failure(error: &Error) -> Value {
    result(format!("Error: {error}"), json!({ "error": error.message, "code": error.code }))
}

pub async fn run(engine: &Engine, call: Call, arguments: Value) -> Result<Value> {
    let unknown = || Error::new(Code::NotFound, format!("there is no tool called \"{}\"", text::clip(&call.name, 64)));
    let tool = TOOLS.iter().find(|tool| tool.name == call.name).ok_or_else(unknown)?;
    let context = Context { engine, access: engine.access(call.caller.clone())?, call };
    let (text, details) = (tool.run)(&context, arguments).await?;
    Ok(result(text, details))
}
