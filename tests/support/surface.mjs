// The public surface, a line for each thing that a program may depend on.
import * as api from "../../js/memory.js";
import { withCore } from "../../js/wasm.js";
import manifest from "../../package.json" with { type: "json" };

function fields(name, schema) {
  const own = Object.entries(schema?.properties ?? {}).flatMap(([key, field]) => {
    const [path, need] = [`${name}.${key}`, schema.required?.includes(key) ? ", required" : ""];
    const kinds = field.enum?.map((option) => JSON.stringify(option)) ?? [field.type ?? "any"].flat();
    return [...kinds.map((kind) => `${path}: ${kind}${need}`), ...fields(path, field)];
  });
  return schema?.items ? [...own, ...fields(`${name}[]`, schema.items)] : own;
}

const commands = (prefix, all) =>
  all.flatMap(({ name, flags }) => [prefix + name, ...flags.map((flag) => `${prefix}${name} ${flag.name}`)]);

export function surface(memory) {
  const declared = JSON.parse(withCore((core) => core.declarations()));
  const { page } = JSON.parse(withCore((core) => core.registrations("", "{}")));
  return [
    ...Object.keys(manifest.exports).map((path) => `export ${path}`),
    ...Object.keys(manifest.bin).map((name) => `bin ${name}`),
    ...Object.keys(api).map((name) => `function ${name}`),
    ...Object.keys(memory).flatMap((name) => (["dir", "say"].includes(name) ? [] : [`memory.${name}()`])),
    ...Object.entries(declared.types).flatMap(([name, schema]) => fields(name, schema)),
    ...declared.environment.map(([name]) => `variable ${name}`),
    ...declared.tools.flatMap(({ name, parameters }) => [`tool ${name}`, ...fields(`tool ${name}`, parameters)]),
    ...declared.methods.flatMap(({ name, scope, parameters }) => [
      `method ${name}: ${scope}`,
      ...fields(`method ${name}`, parameters),
    ]),
    ...commands("/", declared.commands),
    ...Object.entries(declared.cli).flatMap(([program, all]) => commands(`${program} `, all)),
    `route ${page}`,
  ];
}
