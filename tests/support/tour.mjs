// Calls every tool once, with valid arguments, as a day's work would.
import assert from "node:assert/strict";

/** Calls a tool that must succeed, and gives `details.result`, or the details if there is none. */
export function caller(memory, who) {
  return async (name, args = {}) => {
    const { details } = await memory.tool(name, args, who);
    assert.equal(details.error, undefined, `${name}: ${details.error}`);
    return details.result ?? details;
  };
}

/** Gives each tool's result by its name. `word` is in every text that it stores. */
export async function tour(memory, { who, word = "kiln" } = {}) {
  const [call, results] = [caller(memory, who), {}];
  const use = async (name, args) => {
    results[name] = await call(name, args);
    return results[name];
  };
  const [project, other] = [`${word}-api`, `${word}-web`];

  await use("project_register", { slug: other, name: `The ${word} shop`, stack: { language: "TypeScript" } });
  await use("project_register", { slug: project, name: `The ${word} service`, description: `Runs the ${word}` });
  await use("project_add_relationship", { from: other, to: project, type: "depends_on" });
  const session = await use("session_start", { title: `Mending the ${word}`, project });
  const { id } = await use("memory_store", { content: `The ${word} fires on Monday`, session_id: session.id });
  await use("memory_update", { id, content: `The ${word} fires on Tuesday`, metadata: { category: "rota" } });
  await use("memory_promote", { memory_id: id, importance: 0.9 });
  const batch = await use("memory_batch_store", {
    memories: [{ content: `The ${word} needs a new shelf` }, { content: `Glaze for the ${word} comes from Stoke` }],
  });
  const later = await use("memory_store_async", { content: `The ${word} cools for two days` });
  await use("memory_status", { memory_id: later.id });
  await use("memory_forget", { memoryId: batch.results[0].memory_id });

  const entity = await use("entity_create", { name: `Ines of the ${word}`, type: "person" });
  await use("entity_link", { entity_id: entity.id, memory_id: id });
  const agent = await use("agent_create", { name: `${word}-watcher`, description: `Watches the ${word}` });
  const old = await use("decision_record", { title: `Heat the ${word} with gas`, rationale: "It is cheap", project });
  await use("decision_supersede", { id: old.id, title: `Heat the ${word} electrically`, rationale: "It is cleaner" });
  const pattern = await use("pattern_create", {
    title: `Log every ${word} firing`,
    description: "One line with the date and the peak temperature",
    source_project: project,
  });
  await use("pattern_suggest", { project: other });
  await use("pattern_adopt", { id: pattern.id, project: other });
  await use("memory_working", { action: "set", session: "tour", key: "step", value: `load the ${word}` });
  await use("memory_value", { action: "set", key: "peak", value: `1260 in the ${word}` });
  await use("session_end", { id: session.id, summary: `The ${word} works again` });

  for (const [name, args] of Object.entries({
    memory_recall: { query: `when does the ${word} fire?` },
    memory_list: {},
    memory_get: { id },
    memory_inspect: { id },
    memory_context: { query: word },
    memory_resolve: {},
    memory_health: {},
    context_build: { query: word },
    memory_agenda: { action: "add", text: `Service the ${word}`, date: "2090-05-02", list: word },
    entity_edit: { entity_id: entity.id, name: `${entity.name} II` },
    entity_list: {},
    entity_graph: { entity_id: entity.id },
    agent_list: {},
    agent_get: { id: agent.id },
    session_recall: { id: session.id },
    session_list: {},
    decision_list: {},
    decision_check: { query: `how do we heat the ${word}?` },
    pattern_search: { query: "log firings" },
    project_list: {},
    project_info: { slug: project },
    project_dependencies: { project: other },
    project_dependents: { project },
    project_related: { project },
    project_impact: { project, change_description: `Heat the ${word} with wood` },
    project_shared_patterns: { project_a: project, project_b: other },
    project_context: { project },
  })) {
    await use(name, args);
  }
  return results;
}
