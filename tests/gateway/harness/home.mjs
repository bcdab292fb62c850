// A throwaway HOME for OpenClaw, with the host's own outbound calls switched off.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";

const NODE_FLAGS = ["--import", import.meta.resolve("./keep-compiled.mjs")];

function merge(base, patch) {
  const isMap = (value) => value && typeof value === "object" && !Array.isArray(value);
  if (!isMap(base) || !isMap(patch)) return patch;
  const merged = { ...base };
  for (const [key, value] of Object.entries(patch)) merged[key] = merge(base[key], value);
  return merged;
}

/** Lets an install, and nothing else, reach the registry as the caller's npm would. */
function npmOnline() {
  const network = /^(NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|cafile))$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => network.test(name))),
    npm_config_userconfig: process.env.npm_config_userconfig ?? path.join(os.homedir(), ".npmrc"),
    npm_config_offline: "false",
    npm_config_audit: "false",
  };
}

export function makeHome() {
  if (!process.env.OPENCLAW_BIN) throw new Error("set OPENCLAW_BIN to the openclaw command, or use `npm test`");
  const bin = fs.realpathSync(process.env.OPENCLAW_BIN);
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "openclaw-home-"));
  const stateDir = path.join(dir, ".openclaw");
  const configFile = path.join(stateDir, "openclaw.json");
  const env = {
    PATH: [path.join(dir, "bin"), path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: dir,
    TMPDIR: path.join(dir, "tmp"),
    // By default it is under TMPDIR, so each home would compile the host anew.
    NODE_COMPILE_CACHE: path.join(import.meta.dirname, "../../../.cache/compiled"),
    // Else the launcher starts a second process to use that cache, which a kill would miss.
    OPENCLAW_PACKAGED_COMPILE_CACHE_RESPAWNED: "1",
    NO_COLOR: "1",
    DO_NOT_TRACK: "1",
    OPENCLAW_OFFLINE: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_RESPAWN: "1",
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const children = [];

  function launch(args, extraEnv) {
    const options = { env: { ...env, ...extraEnv }, cwd: dir, stdio: ["ignore", "pipe", "pipe"] };
    children.push(spawn(process.execPath, [...NODE_FLAGS, bin, ...args], options));
    return children.at(-1);
  }

  /** Runs `openclaw ARGS` and resolves with its output. */
  async function cli(args, extraEnv) {
    const child = launch(args, extraEnv);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (code === 0) return stdout;
    throw new Error(`openclaw ${args.join(" ")} failed:\n${stdout}${stderr}`);
  }

  /** Runs a line as a user would type it in `cwd`. What it installs globally goes into this home. */
  async function shell(line, cwd) {
    const launcher = `#!/bin/sh\nexec node ${NODE_FLAGS.join(" ")} '${bin}' "$@"\n`;
    fs.writeFileSync(path.join(dir, "bin/openclaw"), launcher, { mode: 0o755 });
    const options = { cwd, env: { ...env, ...npmOnline(), PWD: cwd, npm_config_prefix: dir } };
    return (await promisify(exec)(line, options)).stdout;
  }

  const config = () => JSON.parse(fs.readFileSync(configFile, "utf8"));

  function remove() {
    process.off("exit", remove);
    for (const child of children) child.kill("SIGKILL");
    fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }

  process.on("exit", remove);
  for (const folder of [stateDir, env.TMPDIR, path.join(dir, "bin")]) fs.mkdirSync(folder, { mode: 0o700 });
  const offline = {
    update: { checkOnStart: false, auto: { enabled: false } },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    logging: { file: path.join(dir, "openclaw.log") },
    browser: { enabled: false },
    gateway: { controlUi: { enabled: false } }, // Unpacking its assets is a sixth of a start's work.
    memory: { search: { provider: "none" } }, // The default embeds through a hosted service.
    models: { catalogRefresh: { enabled: false } },
    agents: { defaults: { skipBootstrap: true, heartbeat: { every: "0m" } } },
    plugins: { entries: { "memory-core": { config: { dreaming: { enabled: false } } } } },
  };
  fs.writeFileSync(configFile, JSON.stringify(offline), { mode: 0o600 });

  return {
    dir,
    stateDir,
    launch,
    cli,
    shell,
    config,
    remove,
    install: (spec) => cli(["plugins", "install", spec, "--force", "--accept-capabilities"], npmOnline()),
    /** Deep-merges into openclaw.json, which a running gateway reloads. */
    patchConfig: (patch) => fs.writeFileSync(configFile, JSON.stringify(merge(config(), patch), null, 2)),
  };
}

// Node skips exit handlers when a signal ends it, which would leave a gateway running.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
