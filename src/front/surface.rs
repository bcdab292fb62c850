//! The public surface as data. The shim registers from it; the manifest, types and reference are generated from it.

use super::{
    api,
    cli::grammar::{Keepsake, Relay},
    gate::{
        hooks::{Hook, withheld},
        inbound::Inbound,
    },
    rpc::METHODS,
    slash::Command,
    tools::{TOOLS, Tool, offered},
};
use crate::{
    config::{self, Config, settings::HostSettings},
    model::{json, limits, scope::Caller},
};
use clap::CommandFactory;
use serde_json::{Value, json};

fn describe(tool: &Tool) -> Value {
    let (description, parameters) = tool.described();
    let mut described =
        json!({ "name": tool.name, "label": tool.label, "description": description, "parameters": parameters });
    if tool.everyday {
        described["catalogMode"] = "direct-only".into();
    }
    described
}

/// A tool as the host wants it, or null. Its schema takes time to build, so it is not part of [`registrations`].
pub fn tool(name: &str) -> Value {
    TOOLS.iter().find(|tool| tool.name == name).map(describe).unwrap_or_default()
}

fn commands(of: clap::Command) -> Value {
    let describe = |command: &clap::Command| {
        let flag = |arg: &clap::Arg| {
            let name = arg.get_long().map_or_else(|| format!("<{}>", arg.get_id()), |long| format!("--{long}"));
            let default = arg.get_default_values().first().map(|value| value.to_string_lossy());
            json!({ "name": name, "description": arg.get_help().map(ToString::to_string), "default": default })
        };
        json!({
            "name": command.get_name(),
            "description": command.get_about().map(ToString::to_string),
            "flags": command.get_arguments().map(flag).collect::<Value>(),
        })
    };
    of.get_subcommands().map(describe).collect()
}

/// The tools on offer, without the time it takes to check the whole config, or the chance that this fails.
fn tools_to_register(setup: &str) -> Vec<&'static Tool> {
    let setup: Value = json::read(setup).unwrap_or_default();
    let enabled_tools = setup["config"]["enabledTools"].as_str().map(str::to_owned);
    offered(&Config { enabled_tools, ..Config::default() }, Some(&HostSettings::read(&setup["host"])))
}

/// What to register with a host of this version. `setup` is as for [`crate::open`].
pub fn registrations(host_version: &str, setup: &str) -> Value {
    let config = json::read::<Value>(setup).unwrap_or_default()["config"].clone();
    let is_wanted = |hook: Hook| hook != Hook::Heartbeat || config["agenda"]["heartbeat"] == true;
    let hooks = Hook::ALL.iter().filter(|hook| hook.exists_in(host_version) && is_wanted(**hook));
    let screens_replies = config["redaction"]["outgoing"] == true;
    let hook = |hook: &Hook| {
        // The reply for when the core traps.
        let fallback = (*hook == Hook::MessageSending && screens_replies).then(withheld);
        let inbound = (*hook == Hook::Dispatch).then_some(Inbound::FIELDS);
        json!({ "name": hook.name(), "rewrites": hook.rewrites(), "fallback": fallback, "inbound": inbound })
    };
    json!({
        "hooks": hooks.map(hook).collect::<Value>(),
        "tools": tools_to_register(setup).iter().map(|tool| tool.name).collect::<Value>(),
        "page": crate::front::web::guard::TAB_PATH,
        "commands": commands(Command::command()),
        "methods": METHODS.iter().map(|method| json!({ "name": method.name, "scope": method.scope })).collect::<Value>(),
    })
}

/// The limits that the shim applies, since what is past them must not be copied into the core at all.
pub fn shim_limits() -> Value {
    use limits::*;
    let share = |limit: Limit, parts: usize| json!({ "most": limit.most / parts, "refusal": limit.refusal().message });
    let queue = |parts| json!({ "requests": share(QUEUE, parts), "size": share(QUEUED, parts) });
    json!({
        "call": share(CALL, 1),
        "string": share(STRING, 1),
        "event": share(EVENT, 1),
        "message": share(MESSAGE, 1),
        "nesting": share(NESTING, 1),
        "queue": queue(1),
        // Writes that nobody waits for leave half of the queue to those that somebody does.
        "background": queue(2),
    })
}

/// All that generated files are made from.
pub fn declarations() -> Value {
    let limit = |limit: &&limits::Limit| json!({ "what": limit.what, "most": limit.most, "unit": limit.unit });
    let grouped = |tool: &Tool| {
        let mut described = describe(tool);
        described["group"] = tool.group.word().into();
        described
    };
    let method = |method: &crate::front::rpc::Declared| {
        let parameters = method.parameters.map(|schema| schema());
        json!({ "name": method.name, "scope": method.scope, "description": method.description, "parameters": parameters })
    };
    json!({
        "tools": TOOLS.iter().map(grouped).collect::<Value>(),
        "commands": commands(Command::command()),
        "methods": METHODS.iter().map(method).collect::<Value>(),
        "cli": { "keepsake": commands(Keepsake::command()), "memoryrelay": commands(Relay::command()) },
        "environment": Vec::from_iter(config::environment::VARIABLES.into_iter().chain([config::environment::HUB_VARIABLE])),
        "sections": config::sections::sections(&config::schema()),
        "limits": limits::ALL.iter().map(limit).collect::<Value>(),
        "types": {
            "Config": config::schema(),
            "Caller": json::schema::<Caller>(),
            "ObserveInput": json::schema::<api::observe::Observe>(),
            "SearchInput": json::schema::<api::search::Search>(),
            "FactsInput": json::schema::<api::search::Facts>(),
            "ProfileInput": json::schema::<api::profile::Profile>(),
            "AgendaInput": json::schema::<api::agenda::Agenda>(),
            "ForgetInput": json::schema::<api::forget::Forget>(),
            "RecentInput": json::schema::<api::sessions::Recent>(),
            "SessionsInput": json::schema::<api::sessions::List>(),
            "ResumeSessionInput": json::schema::<api::sessions::Resume>(),
            "DeleteSessionInput": json::schema::<api::sessions::Delete>(),
            "SetWorkingInput": json::schema::<api::values::SetWorking>(),
            "GetWorkingInput": json::schema::<api::values::GetWorking>(),
            "ListWorkingInput": json::schema::<api::values::ListWorking>(),
            "DeleteWorkingInput": json::schema::<api::values::DeleteWorking>(),
            "SetValueInput": json::schema::<api::values::SetValue>(),
            "GetValueInput": json::schema::<api::values::GetValue>(),
            "ListValuesInput": json::schema::<api::values::ListValues>(),
            "DeleteValueInput": json::schema::<api::values::DeleteValue>(),
            "ImportInput": json::schema::<crate::exchange::files::Import>(),
            "ExportInput": json::schema::<crate::exchange::files::Export>(),
        },
    })
}
