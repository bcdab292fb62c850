// Faults of the wasm and of V8 under it. Each needs flags, and so a process of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { scratch } from "../support/store.mjs";

const isNode24 = process.versions.node.startsWith("24.");
const url = (path) => JSON.stringify(new URL(`../../${path}`, import.meta.url));

/** Runs `body` with `open()` and `say(memory, ...texts)`, and gives what it prints. */
function run(flags, body) {
  const script = `
    import { open as openAt } from ${url("js/memory.js")};
    const open = () => openAt({ dir: ${JSON.stringify(scratch())}, config: { embeddings: { provider: "off" } } });
    const say = (memory, ...texts) =>
      memory.observe({ session: "s", messages: texts.map((text) => ({ id: crypto.randomUUID(), role: "user", text })) });
    ${body}`;
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], { encoding: "utf8" });
}

for (const [when, count] of [
  ["as it takes a request", 10],
  ["amid a request", 4],
]) {
  test(`an engine that runs out of memory ${when} is replaced, and status says so`, () => {
    const printed = run(
      ["--wasm-max-mem-pages=400"],
      `const memory = await open();
       await say(memory, "the kayak is green");
       const failure = await say(memory, ...Array(${count}).fill("lorem ipsum ".repeat(250_000))).catch(String);
       await say(memory, "the canoe is red");
       const found = (await memory.search({ query: "kayak canoe" })).map((hit) => hit.text).sort();
       console.log(JSON.stringify({ failure, found, status: (await memory.command("/memory-status")).text }));
       await memory.close();`,
    );
    const { failure, found, status } = JSON.parse(printed);
    assert.match(failure, /wasm trap/);
    assert.deepEqual(found, ["the canoe is red", "the kayak is green"]);
    assert.match(status, /DEGRADED[\s\S]*wasm trap/);
  });
}

// Node 24 may abort when it frees an import's wrapper; see `with_bound_imports` in crates/glue.
test("the workers use no import wrapper but those that the main thread holds", { skip: !isNode24 }, () => {
  const wrappers = (body) =>
    run(
      ["--trace-wasm-compilation-times", "--wasm-wrapper-tiering-budget=1"],
      `(await import(${url("js/memory.js")})).redact("hello"); ${body}`,
    ).match(/wasm-to-js-\S+/g);
  const used = wrappers(
    `const file = (await import("node:fs")).readFileSync(new URL(${url("pkg/keepsake_embed.wasm")}));
     (await import(${url("pkg/keepsake_embed.js")})).instantiate(new WebAssembly.Module(file));
     const memory = await open();
     await say(memory, "I live in Leeds");
     await memory.settle();
     await memory.close();`,
  );
  assert.ok(used.length > 0);
  assert.deepEqual(used, wrappers(""));
});
