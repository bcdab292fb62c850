// What the host, ClawHub and a release read of the package.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import manifest from "../../openclaw.plugin.json" with { type: "json" };
import own from "../../package.json" with { type: "json" };

const root = new URL("../../", import.meta.url);
const read = (file) => readFileSync(new URL(file, root), "utf8");

test("each config key is in exactly one group of the settings page", () => {
  const grouped = manifest.configGroups.flatMap(({ properties }) => properties);
  assert.deepEqual(grouped.sort(), Object.keys(manifest.configSchema.properties).sort());
});

test("every field that names the host's version names the one that the tests run", () => {
  const [, tested] = /HOST_VERSION = "(.*)"/.exec(read("scripts/setup/host.mjs"));
  const { install, compat, build } = own.openclaw;
  assert.deepEqual([install.minHostVersion, compat.pluginApi], [`>=${tested}`, `>=${tested}`]);
  assert.deepEqual([compat.minGatewayVersion, build.openclawVersion, build.pluginSdkVersion], [tested, tested, tested]);
});

test("a release is refused if its tag is not the package's version", () => {
  const [, check] = /run: (test "\$GITHUB_REF_NAME".*)/.exec(read(".github/workflows/release.yml"));
  const exit = (tag) =>
    spawnSync("sh", ["-c", check], { cwd: root, env: { ...process.env, GITHUB_REF_NAME: tag } }).status;
  assert.deepEqual([exit(`v${own.version}`), exit("v0.0.0")], [0, 1]);
});
