// Writes the files that follow from the declarations in the Rust core.
import { readFileSync, writeFileSync } from "node:fs";
import { withCore } from "../js/wasm.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {boolean} [deprecated]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 *
 * @typedef {{ name: string, description: string, default: string | null }} Flag
 * @typedef {{ name: string, description: string, flags: Flag[] }} Command
 *
 * @typedef {object} Declarations
 * @property {{ name: string, group: string, description: string, parameters: Schema, catalogMode?: string }[]} tools
 * @property {Command[]} commands
 * @property {Record<string, Command[]>} cli
 * @property {{ name: string, scope: string, description: string, parameters: Schema | null }[]} methods
 * @property {[variable: string, key: string][]} environment
 * @property {{ what: string, most: number, unit: string }[]} limits
 * @property {object[]} sections
 * @property {Record<string, Schema>} types
 */

const NOTICE = "Generated from the Rust core by `npm run build`.";
const root = new URL("../", import.meta.url);

/** @param {Declarations} declared */
function manifest({ tools, types, sections }) {
  const { description, version } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
  const profiles = ["coding", "messaging", "full"];
  const fields = {
    id: "keepsake",
    name: "Keepsake",
    description,
    version,
    activation: { onStartup: true },
    contracts: { tools: tools.map(({ name }) => name) },
    toolMetadata: Object.fromEntries(tools.map(({ name }) => [name, { profiles }])),
    cliCommands: [
      { name: "keepsake", description: "See, correct and move long-term memory", hasSubcommands: true },
      { name: "memoryrelay", description: "MemoryRelay's commands, on Keepsake's store", hasSubcommands: true },
    ],
    skills: ["./skills"],
    backupResources: [{ disposition: "include", scope: "state", relativePath: "keepsake" }],
    // The store migrates as it opens and every released key still works, so the host's doctor has nothing to load.
    doctorContract: { configRepair: false, stateMigrations: false },
    // Without an owner, a secret that cannot be read would stop the gateway.
    configContracts: {
      secretInputs: {
        paths: ["apiKey", "storage.url"].map((path) => ({ path, expected: "string", ownerKind: "capability" })),
      },
    },
    uiHints: {
      apiKey: { label: "MemoryRelay API key", sensitive: true },
      "storage.url": { label: "PostgreSQL URL", sensitive: true },
    },
    configGroups: sections,
    configSchema: types.Config,
  };
  return `${JSON.stringify(fields, null, 2)}\n`;
}

/** @param {Schema} schema @param {string} indent @returns {string} */
function typescript(schema, indent) {
  if (schema.enum) return schema.enum.map((option) => JSON.stringify(option)).join(" | ");
  /** @param {[string, Schema]} field */
  const member = ([key, field]) => {
    const comment = field.description ? `${indent}  /** ${field.description} */\n` : "";
    const type = key === "caller" ? "Caller" : typescript(field, `${indent}  `);
    return `${comment}${indent}  ${key}${schema.required?.includes(key) ? "" : "?"}: ${type};\n`;
  };
  /** @param {string} type */
  const one = (type) => {
    if (type === "array") return `Array<${typescript(schema.items ?? {}, indent)}>`;
    if (type !== "object") return type === "integer" ? "number" : type;
    return schema.properties ? `{\n${Object.entries(schema.properties).map(member).join("")}${indent}}` : "object";
  };
  return [schema.type ?? "unknown"].flat().map(one).join(" | ");
}

/** @param {Declarations} declared */
function types({ types }) {
  const aliases = Object.entries(types).map(([name, schema]) => `export type ${name} = ${typescript(schema, "")};\n`);
  return [`// ${NOTICE}\n`, ...aliases].join("\n");
}

/** @param {string[]} head @param {string[][]} rows */
function table(head, rows) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

/** Each field that has something to say, nested ones too, by its path.
 * @param {Schema} schema @param {string} prefix @returns {{ path: string, field: Schema, required: boolean }[]} */
function walk(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const own = { path: prefix + key, field, required: schema.required?.includes(key) ?? false };
    const inner = field.items?.properties ? walk(field.items, `${own.path}[].`) : walk(field, `${own.path}.`);
    return [...(field.properties && !field.description ? [] : [own]), ...inner];
  });
}

/** @param {string} title @param {Schema} schema */
function fieldTable(title, schema) {
  const rows = walk(schema)
    .filter(({ field }) => !field.deprecated)
    .map(({ path, field, required }) => {
      const range = field.maximum === undefined ? "" : `, ${field.minimum} to ${field.maximum}`;
      const type = field.enum?.map((option) => `\`${option}\``).join(", ") ?? [field.type].flat().join(" or ") + range;
      const fallback = field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
      return [`\`${path}\``, type, required ? "required" : fallback, field.description ?? ""];
    });
  return rows.length === 0 ? "No parameters." : table([title, "Type", "Default", "Meaning"], rows);
}

/** @param {Declarations} declared */
function configSections({ types, environment }) {
  const inert = walk(types.Config).filter(({ field }) => field.deprecated);
  return [
    "## Config\n\nEvery key is optional. Set one with `openclaw config set plugins.entries.keepsake.config.<key> <value>`.",
    fieldTable("Key", types.Config),
    "### Keys without effect\n\nThese are MemoryRelay's. They are accepted, and `/memory-status` names those that are set.",
    table(
      ["Key", "Why"],
      inert.map(({ path, field }) => [`\`${path}\``, field.description?.replace("No effect. ", "") ?? ""]),
    ),
    "## Environment\n\nA variable counts where its key is not set. `/memory-status` names any other `MEMORYRELAY_*` as having no effect.",
    table(
      ["Variable", "Key"],
      environment.map((names) => names.map((name) => `\`${name}\``)),
    ),
  ];
}

/** @param {Declarations} declared */
function commandSections({ commands, cli, methods }) {
  /** @param {Flag} flag */
  const argument = (flag) => `\`${flag.name}\`: ${flag.description}${flag.default ? ` (${flag.default})` : ""}`;
  /** @param {string} prefix @param {Command} command */
  const row = (prefix, { name, description, flags }) => [
    `\`${prefix}${name}\``,
    description,
    flags.map(argument).join("; "),
  ];
  /** @param {Schema | null} schema */
  const parameters = (schema) =>
    walk(schema ?? {}).map(
      ({ path, field }) => `\`${path}\`${field.enum ? ` (${field.enum.join(", ")})` : ""}: ${field.description}`,
    );
  return [
    "## Commands\n\nA command shows what its chat may recall. Quotes group words, and a flag is `--name value`.",
    table(
      ["Command", "Purpose", "Arguments"],
      commands.map((command) => row("/", command)),
    ),
    "## Command line\n\nEach takes `--dir`, `--config` and `--json`; see [the guide](cli.md). `memoryrelay` runs under `openclaw` only.",
    table(
      ["Command", "Purpose", "Arguments"],
      Object.entries(cli).flatMap(([program, all]) => all.map((command) => row(`${program} `, command))),
    ),
    "## Gateway methods\n\nCall one with `openclaw gateway call <method>`. They report on the owner's memory with the main agent.",
    table(
      ["Method", "Scope", "Purpose", "Parameters"],
      methods.map((method) => [
        `\`${method.name}\``,
        `\`${method.scope}\``,
        method.description,
        parameters(method.parameters).join(" "),
      ]),
    ),
  ];
}

/** @param {Declarations} declared */
function toolSections({ tools }) {
  const direct = tools.filter((tool) => tool.catalogMode).map(({ name }) => `\`${name}\``);
  const groups = [...Map.groupBy(tools, (tool) => tool.group)].flatMap(([group, members]) => [
    `### Group \`${group}\``,
    ...members.map((tool) => `#### ${tool.name}\n\n${tool.description}\n\n${fieldTable("Parameter", tool.parameters)}`),
  ]);
  const intro = `\`enabledTools\` chooses among the groups. The model's tool list has ${direct.join(", ")}; it calls the others through the host's \`tool_call\`.`;
  return [`## Tools\n\n${intro}`, ...groups];
}

/** @param {Declarations} declared */
function reference(declared) {
  const sections = [
    `<!-- ${NOTICE} -->\n\n# Reference`,
    ...configSections(declared),
    ...commandSections(declared),
    ...toolSections(declared),
    "## Limits\n\nPast one, a call fails with the code `too_large` and changes nothing. See [Limits](limits.md) for hooks.",
    table(
      ["What", "At most"],
      declared.limits.map(({ what, most, unit }) => [what, `${most.toLocaleString("en")} ${unit}`]),
    ),
  ];
  return `${sections.join("\n\n")}\n`;
}

/** The content of each generated file, by its path. */
export function generated() {
  /** @type {Declarations} */
  const declared = JSON.parse(withCore((core) => core.declarations()));
  return {
    "openclaw.plugin.json": manifest(declared),
    "js/generated.d.ts": types(declared),
    "docs/reference.md": reference(declared),
  };
}

if (import.meta.main) {
  for (const [path, content] of Object.entries(generated())) writeFileSync(new URL(path, root), content);
}
