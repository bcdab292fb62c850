// A PostgreSQL with pgvector for the tests and benchmarks, and throw-away servers made with it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { condaPackages } from "./packages.mjs";
import { freePort } from "./port.mjs";
import { fail, root } from "./shell.mjs";

/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
/** That user may not be able to enter the checkout. */
const PREFIX = NOBODY ? "/var/cache/keepsake-postgres" : path.join(root, ".cache/postgres");

/** The folder with its programs: $POSTGRES_BIN, or else the one that `npm run postgres` fills. */
export function findPostgres() {
  const bin = process.env.POSTGRES_BIN ?? path.join(PREFIX, "bin");
  return fs.existsSync(path.join(bin, "initdb")) ? bin : undefined;
}

export function installPostgres() {
  if (findPostgres() || condaPackages(PREFIX, "postgresql=17", "pgvector>=0.8")) return;
  fail("Install micromamba, or set POSTGRES_BIN to the bin folder of a PostgreSQL with pgvector 0.8 or later.");
}

export class Cluster {
  dir = fs.mkdtempSync(path.join(os.tmpdir(), "keepsake-pg-"));
  port = 0;

  /** Starts a server on loopback that is removed when this process ends.
   * @param {string[]} settings lines for postgresql.conf */
  static async create(...settings) {
    const cluster = new Cluster();
    cluster.port = await freePort();
    if (NOBODY) fs.chownSync(cluster.dir, NOBODY.uid, NOBODY.gid);
    cluster.#run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
    const own = ["listen_addresses = '127.0.0.1'", `port = ${cluster.port}`, "unix_socket_directories = ''"];
    fs.appendFileSync(path.join(cluster.dir, "postgresql.conf"), [...own, ...settings, ""].join("\n"));
    process.on("exit", () => cluster.remove());
    cluster.start();
    return cluster;
  }

  get url() {
    return `postgres://postgres@127.0.0.1:${this.port}/postgres`;
  }

  /** @param {string} program @param {string[]} args */
  #run(program, ...args) {
    const options = { ...NOBODY, cwd: this.dir, env: { PGDATA: this.dir, PATH: process.env.PATH } };
    const { status, stderr, error } = spawnSync(path.join(findPostgres() ?? "", program), args, options);
    if (status !== 0) throw new Error(`${program} failed: ${error ?? stderr}`);
  }

  /** Adds or replaces a file of the server's. @param {string} name @param {string | Buffer} content */
  write(name, content) {
    fs.writeFileSync(path.join(this.dir, name), content, { mode: 0o600 });
    if (NOBODY) fs.chownSync(path.join(this.dir, name), NOBODY.uid, NOBODY.gid);
  }

  start() {
    if (!this.#running) this.#run("pg_ctl", "start", "--wait", "--log=server.log");
  }

  /** As in a crash. */
  stop() {
    if (this.#running) this.#run("pg_ctl", "stop", "--wait", "--mode=immediate");
  }

  get #running() {
    return fs.existsSync(path.join(this.dir, "postmaster.pid"));
  }

  remove() {
    this.stop();
    fs.rmSync(this.dir, { recursive: true, force: true });
  }
}

/** Runs one script, and gives what it prints. @param {string} url @param {string} sql */
export function psql(url, sql) {
  const args = [url, "--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1"];
  const options = { input: sql, encoding: /** @type {const} */ ("utf8"), maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync(path.join(findPostgres() ?? "", "psql"), args, options);
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}
