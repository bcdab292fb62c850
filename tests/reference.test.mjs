// The built embedder against sentence-transformers. tests/support/reference-vectors.py wrote the fixture.
import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { test } from "node:test";
import { modelFiles } from "../js/model-files.js";
import { instantiate } from "../pkg/keepsake_embed.js";
import { e5, english, multilingual } from "./support/model-spec.mjs";

const specs = { english, multilingual, e5 };
const read = (path) => readFileSync(new URL(path, import.meta.url));
const rows = String(read("fixtures/reference-vectors.jsonl")).trim().split("\n").map(JSON.parse);
const wasm = new WebAssembly.Module(read("../pkg/keepsake_embed.wasm"));
const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);

// An ONNX file whose hash is not known runs as a graph.
for (const [name, digest] of [["english"], ["english", "unknown"], ["multilingual"], ["e5"]]) {
  test(`the ${name} model${digest ? ", as a graph," : ""} gives the reference's tokens and vectors`, async (t) => {
    const files = await modelFiles(specs[name], t.signal);
    const file = openSync(files.model);
    t.after(() => closeSync(file));
    const embedder = new (instantiate(wasm).Embedder)(
      { read: (buffer, position) => readSync(file, buffer, { position }) },
      digest ?? files.digest ?? "",
      files.config && readFileSync(files.config, "utf8"),
      readFileSync(files.tokenizer),
      "mean",
    );
    const own = rows.filter(({ model }) => model === name);
    assert.ok(own.length >= 4);
    for (const { text, tokens, vector } of own) {
      assert.deepEqual([...embedder.tokens(text, 128)], tokens, text);
      const found = cosine([...embedder.embed(text, 128)], new Int8Array(Buffer.from(vector, "base64")));
      assert.ok(found > 0.99, `${found}: ${text}`);
    }
  });
}
