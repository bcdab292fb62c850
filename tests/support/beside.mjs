// A store that is open here, and the flags with which the bin opens it too.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openFacts } from "./facts.mjs";
import { offline, scratch } from "./store.mjs";

export function flagsFor(dir, config) {
  mkdirSync(dir, { recursive: true });
  const file = join(scratch(), "config.json");
  writeFileSync(file, JSON.stringify(offline(dir, { ...config, recall: { deadlineMs: 14_000, ...config?.recall } })));
  return ["--dir", dir, "--config", file];
}

export async function openBeside(t, config) {
  const memory = await openFacts(t);
  return { memory, flags: flagsFor(memory.dir, config) };
}
