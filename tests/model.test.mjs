// The local embedder: downloads from a loopback server, and the default model, which is fetched once into the cache.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { ensureFile } from "../js/download.js";
import { LocalModel } from "../js/local-model.js";
import { english as spec } from "./support/model-spec.mjs";

const BODY = randomBytes(300_000);
const HALF = BODY.length / 2;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

function scratch(t) {
  const dir = fs.mkdtempSync(join(tmpdir(), "keepsake-model-"));
  t.after(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

const whole = (response) => response.end(BODY);
const stalled = (response) => response.writeHead(200, { "content-length": BODY.length }).write(BODY.subarray(0, HALF));

function ranged(response, range) {
  const start = Number(range?.match(/\d+/)[0] ?? 0);
  response.statusCode = start >= BODY.length ? 416 : range ? 206 : 200;
  response.end(BODY.subarray(start));
}

/** A server that gives the replies in turn and repeats the last, and a download from it. */
async function serve(t, ...replies) {
  const ranges = [];
  const server = createServer(({ headers }, response) => {
    (replies[ranges.length] ?? replies.at(-1))(response, headers.range);
    ranges.push(headers.range);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const download = {
    url: `http://127.0.0.1:${server.address().port}`,
    file: join(scratch(t), "model.onnx"),
    sha256: sha256(BODY),
  };
  /** Drops the connection once half of the file is on disk. */
  const cutOff = (extra) => {
    const onProgress = (done) => done === HALF && server.closeAllConnections();
    return assert.rejects(ensureFile({ ...download, ...extra, onProgress }), { code: "model" });
  };
  const left = () => fs.readdirSync(dirname(download.file));
  const assertStored = () =>
    assert.deepEqual([left(), sha256(fs.readFileSync(download.file))], [["model.onnx"], sha256(BODY)]);
  return { download, ranges, cutOff, left, assertStored };
}

describe("a download", () => {
  test("follows a redirect, reports progress and is not repeated", async (t) => {
    const redirect = (response) => response.writeHead(302, { location: "/elsewhere" }).end();
    const { download, ranges, assertStored } = await serve(t, redirect, whole);
    const progress = [];
    await ensureFile({ ...download, onProgress: (...report) => progress.push(report) });
    await ensureFile(download);
    assertStored();
    assert.deepEqual([ranges.length, progress.at(-1)], [2, [BODY.length, BODY.length]]);
  });

  for (const [name, reply] of [
    ["resumes where it was cut off", ranged],
    ["starts again if the server ignores Range", whole],
  ]) {
    test(name, async (t) => {
      const { download, ranges, cutOff, assertStored } = await serve(t, stalled, reply);
      await cutOff();
      assert.ok(!fs.existsSync(download.file));
      await ensureFile(download);
      assertStored();
      assert.deepEqual(ranges, [undefined, `bytes=${HALF}-`]);
    });
  }

  test("finishes a partial file that was already whole, and recovers from a damaged one", async (t) => {
    for (const content of [BODY, randomBytes(HALF), randomBytes(BODY.length + 1)]) {
      const { download, cutOff, left, assertStored } = await serve(t, stalled, ranged);
      await cutOff();
      fs.writeFileSync(join(dirname(download.file), left()[0]), content);
      if (content !== BODY) await assert.rejects(ensureFile(download), /SHA-256/);
      await ensureFile(download);
      assertStored();
    }
  });

  test("keeps nothing that has the wrong hash", async (t) => {
    const { download, left } = await serve(t, (response) => response.end("something else"));
    await assert.rejects(ensureFile(download), /SHA-256 is \w+, not \w+/);
    assert.deepEqual(left(), []);
  });

  test("replaces a corrupt cached file, pinned or not", async (t) => {
    for (const pin of [sha256(BODY), null]) {
      const { download, ranges } = await serve(t, whole);
      const ensure = () => ensureFile({ ...download, sha256: pin });
      await ensure();
      fs.truncateSync(download.file, HALF);
      await ensure();
      await ensure();
      assert.deepEqual([ranges.length, sha256(fs.readFileSync(download.file))], [2, sha256(BODY)]);
    }
  });

  test("does not resume what it could not check", async (t) => {
    const { download, ranges, cutOff } = await serve(t, stalled, ranged);
    await cutOff({ sha256: null });
    await ensureFile({ ...download, sha256: null });
    assert.deepEqual(ranges, [undefined, undefined]);
  });

  test("survives being overtaken by another of the same file", async (t) => {
    const [reply, halfway] = [Promise.withResolvers(), Promise.withResolvers()];
    const slowly = (response) => {
      stalled(response);
      reply.resolve(response);
    };
    const { download, assertStored } = await serve(t, slowly, ranged);
    const slow = ensureFile({ ...download, onProgress: (done) => done === HALF && halfway.resolve() });
    await halfway.promise;
    await Promise.all([ensureFile(download), ensureFile(download)]);
    (await reply.promise).end(BODY.subarray(HALF));
    await slow;
    assertStored();
  });

  for (const [name, reply, options, message] of [
    ["a stall", stalled, { stallMs: 50 }, /nothing arrived/],
    ["a declared size over the limit", stalled, { maxBytes: HALF }, /larger than/],
    ["an undeclared size over the limit", (response) => response.write(BODY), { maxBytes: HALF }, /larger than/],
    ["an error status", (response) => response.writeHead(404).end(), {}, /HTTP 404/],
    ["a sign-in page", (response) => response.writeHead(200, { "content-type": "text/html" }).end(), {}, /web page/],
  ]) {
    test(`fails on ${name}`, async (t) => {
      const { download } = await serve(t, reply);
      await assert.rejects(ensureFile({ ...download, ...options }), { code: "model", message });
      assert.ok(!fs.existsSync(download.file));
    });
  }
});

describe("the local model", () => {
  const loaded = { digest: spec.models[0].sha256, width: 384 };
  const cached = join(spec.cacheDir, spec.repo);
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const shared = new LocalModel();
  before(() => shared.load(spec));
  after(() => shared.close());

  function fresh(t) {
    const model = new LocalModel();
    t.after(() => model.close());
    return model;
  }

  test("puts a question nearer to its answer than to other text", async () => {
    const texts = ["What pet do I have?", "My dog is called Rex.", "The invoice is due on Friday."];
    const [question, answer, other] = await Promise.all(texts.map((text) => shared.embed(text, 64)));
    assert.ok(dot(question, answer) > dot(question, other) + 0.3);
  });

  test("gives a unit vector for any text", async () => {
    for (const text of ["", " \n", "xqzvkj", "\0\ud800", "🙂", "北京", "a".repeat(500), "word ".repeat(200_000)]) {
      const vector = await shared.embed(text, 10_000);
      assert.ok(vector instanceof Float32Array && Math.abs(dot(vector, vector) - 1) < 1e-4);
    }
  });

  test("cuts the text at the limit", async () => {
    assert.deepEqual(await shared.embed("one two three four", 4), await shared.embed("one two", 64));
  });

  test("loads from the cache or from a folder with no request", async (t) => {
    const [model, { download, ranges }] = [fresh(t), await serve(t, whole)];
    for (const folder of [null, cached]) {
      assert.deepEqual(await model.load({ ...spec, baseUrl: download.url, folder }), loaded);
    }
    assert.deepEqual(ranges, []);
  });

  test("says what is wrong with a folder, and loads once that is mended", async (t) => {
    const [model, folder] = [fresh(t), scratch(t)];
    const load = () => model.load({ ...spec, folder });
    await assert.rejects(load(), /has no onnx\/model\.onnx/);
    const [{ path }] = spec.models;
    fs.mkdirSync(dirname(join(folder, path)));
    fs.writeFileSync(join(folder, path), "not a model");
    await assert.rejects(load(), /has no tokenizer\.json/);
    fs.copyFileSync(join(cached, "tokenizer.json"), join(folder, "tokenizer.json"));
    await assert.rejects(load(), { code: "model", message: /not an ONNX file/ });
    await assert.rejects(model.embed("hello", 8), /no model is loaded/);
    fs.copyFileSync(join(cached, path), join(folder, path));
    assert.deepEqual(await load(), loaded);
  });

  test("reloads after its worker died, but never another file", async (t) => {
    const [model, folder] = [fresh(t), scratch(t)];
    fs.cpSync(cached, folder, { recursive: true });
    const [[first]] = await Promise.all([once(process, "worker"), model.load({ ...spec, folder })]);
    const expected = await model.embed("hello", 8);
    await first.terminate();
    const [[second], vector] = await Promise.all([once(process, "worker"), model.embed("hello", 8)]);
    assert.deepEqual(vector, expected);
    await second.terminate();
    fs.appendFileSync(join(folder, spec.models[0].path), "more");
    await assert.rejects(model.embed("hello", 8), /has changed/);
  });

  test("stops a download when it is closed", async (t) => {
    const model = fresh(t);
    const { download } = await serve(t, () => model.close());
    await assert.rejects(model.load({ ...spec, baseUrl: download.url, cacheDir: scratch(t) }), /was closed/);
  });
});
