// Writes the files that follow from the declarations in the Rust core.
import { readFileSync, writeFileSync } from "node:fs";
import { withCore } from "../js/wasm.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {string[]} [required]
 * @property {Record<string, Schema>} [properties]
 *
 * @typedef {object} Declarations
 * @property {{ name: string, description: string, parameters: Schema }[]} tools
 * @property {{ name: string, description: string, flags: { name: string, description: string }[] }[]} commands
 * @property {{ what: string, most: number, unit: string }[]} limits
 * @property {Record<string, Schema>} types
 */

const NOTICE = "Generated from the Rust core by `npm run build`.";
const root = new URL("../", import.meta.url);

/** @param {Declarations} declared */
function manifest({ tools, types }) {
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

/** A row for each field, nested ones too.
 * @param {Schema} schema @param {string} prefix @returns {string[][]} */
function fields(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const range = field.maximum === undefined ? "" : `, ${field.minimum} to ${field.maximum}`;
    const type = field.enum?.map((option) => `\`${option}\``).join(", ") ?? [field.type].flat().join(" or ") + range;
    const fallback = field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
    const row = [
      `\`${prefix}${key}\``,
      type,
      schema.required?.includes(key) ? "required" : fallback,
      field.description ?? "",
    ];
    return [...(field.properties && !field.description ? [] : [row]), ...fields(field, `${prefix}${key}.`)];
  });
}

/** @param {Declarations} declared */
function reference({ tools, commands, limits, types }) {
  const columns = ["Type", "Default", "Meaning"];
  const commandRows = commands.map(({ name, description, flags }) => [
    `\`/${name}\``,
    description,
    flags.map((flag) => `\`${flag.name}\`: ${flag.description}`).join("; "),
  ]);
  const sections = [
    `<!-- ${NOTICE} -->\n\n# Reference`,
    "## Config\n\nEvery key is optional. Set one with `openclaw config set plugins.entries.keepsake.config.<key> <value>`.",
    table(["Key", ...columns], fields(types.Config)),
    `## Commands\n\n${table(["Command", "Purpose", "Arguments"], commandRows)}`,
    "## Tools",
    ...tools.map(
      (tool) =>
        `### ${tool.name}\n\n${tool.description}\n\n${table(["Parameter", ...columns], fields(tool.parameters))}`,
    ),
    "## Limits\n\nPast one, a call fails with the code `too_large` and changes nothing.",
    table(
      ["What", "At most"],
      limits.map(({ what, most, unit }) => [what, `${most.toLocaleString("en")} ${unit}`]),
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
