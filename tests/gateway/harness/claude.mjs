#!/usr/bin/env node
// A stand-in for Claude Code that asks model.mjs what to say. Its address is in $HOME/scripted-claude.json.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const PREFIX = "mcp__openclaw__";
const args = process.argv.slice(2);
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const session_id = flag("--resume") ?? flag("--session-id") ?? randomUUID();
const usage = { input_tokens: 100, output_tokens: 10 };
const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const emit = (line) => print({ session_id, uuid: randomUUID(), ...line });

async function post(url, headers, body) {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const response = await fetch(url, { ...init, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}

async function ask(messages, tools) {
  const { url } = JSON.parse(fs.readFileSync(path.join(os.homedir(), "scripted-claude.json"), "utf8"));
  return (await post(`${url}/chat/completions`, {}, { model: flag("--model"), messages, tools })).choices[0].message;
}

/** The host's tool bridge. Read once: a warm process keeps its first token, as the real one does. */
function bridge() {
  if (!flag("--mcp-config")) return async () => ({ tools: [] });
  const { url, headers } = JSON.parse(fs.readFileSync(flag("--mcp-config"), "utf8")).mcpServers.openclaw;
  const filled = Object.entries(headers).map(([name, value]) => [
    name,
    value.replace(/\$\{(\w+)\}/g, (_, variable) => process.env[variable] ?? ""),
  ]);
  return async (method, params) => {
    const reply = await post(url, Object.fromEntries(filled), { jsonrpc: "2.0", id: randomUUID(), method, params });
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  };
}

function say(content, stop_reason) {
  const message = { id: `msg_${randomUUID()}`, role: "assistant", model: flag("--model"), content, stop_reason, usage };
  emit({ type: "assistant", message, parent_tool_use_id: null });
}

async function turn(work) {
  emit({ type: "system", subtype: "init", model: flag("--model"), tools: [] });
  try {
    const result = await work();
    say([{ type: "text", text: result }], "end_turn");
    emit({ type: "result", subtype: "success", is_error: false, result, num_turns: 1, usage });
  } catch (error) {
    emit({ type: "result", subtype: "error_during_execution", is_error: true, result: String(error) });
  }
}

/** An isolated completion: the prompt is all of stdin. */
async function once() {
  const file = flag("--append-system-prompt-file");
  const system = { role: "system", content: file ? fs.readFileSync(file, "utf8") : "" };
  const user = { role: "user", content: await text(process.stdin) };
  await turn(async () => (await ask([system, user])).content);
}

/** A chat: one warm process, and JSON lines both ways. */
async function chat() {
  const [mcp, waiting, messages] = [bridge(), new Map(), []];
  const hook = (name, input) =>
    new Promise((resolve) => {
      const request_id = randomUUID();
      waiting.set(request_id, resolve);
      const request = { subtype: "hook_callback", callback_id: name, input: { hook_event_name: name, ...input } };
      print({ type: "control_request", request_id, request });
    });

  async function answer(prompt) {
    // Recall arrives here, and not in the prompt.
    const context = (await hook("UserPromptSubmit", { prompt }))?.hookSpecificOutput?.additionalContext;
    messages.push({ role: "user", content: [context, prompt].filter(Boolean).join("\n\n") });
    const { tools } = await mcp("tools/list", {});
    // model.mjs takes a request without tools for side work.
    const offered = [{ name: "Bash" }, ...tools].map(({ name }) => ({ type: "function", function: { name } }));
    for (;;) {
      const reply = await ask(messages, offered);
      messages.push(reply);
      const call = reply.tool_calls?.[0];
      if (!call) return reply.content;
      const [name, input] = [call.function.name, JSON.parse(call.function.arguments)];
      say([{ type: "tool_use", id: call.id, name: PREFIX + name, input }], "tool_use");
      const { content, isError } = await mcp("tools/call", { name, arguments: input });
      const result = { type: "tool_result", tool_use_id: call.id, content, is_error: isError };
      emit({ type: "user", message: { role: "user", content: [result] }, parent_tool_use_id: null });
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }

  for await (const line of createInterface({ input: process.stdin })) {
    const { type, request, request_id, response, message } = JSON.parse(line);
    if (type === "control_response") waiting.get(response.request_id)?.(response.response);
    if (type === "control_request") {
      if (request.subtype === "initialize") messages.push({ role: "system", content: request.appendSystemPrompt });
      print({ type: "control_response", response: { subtype: "success", request_id, response: {} } });
    }
    // Not awaited: the turn needs this loop to hear the host's replies.
    if (type === "user") void turn(() => answer(message.content));
  }
}

if (args.includes("--version")) console.log("2.1.300 (Claude Code)");
else if (args[0] === "auth") print({ loggedIn: true, authMethod: "claude.ai" });
else await (flag("--input-format") === "stream-json" ? chat() : once());
