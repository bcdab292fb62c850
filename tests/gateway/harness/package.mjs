// The working tree in the forms in which a user gets it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.join(import.meta.dirname, "../../..");

export function tarball(dir) {
  const args = ["pack", "--offline", "--silent", "--pack-destination", dir];
  return path.join(dir, execFileSync("npm", args, { cwd: root, encoding: "utf8" }).trim());
}

/** A clone of a repository of its own, so that uncommitted work is tested and ignored files are left out. */
export function clone(dir) {
  const repository = path.join(dir, "keepsake.git");
  const env = { PATH: process.env.PATH, HOME: dir, GIT_DIR: repository, GIT_WORK_TREE: root };
  const git = (...args) => execFileSync("git", args, { cwd: root, env, stdio: "pipe" });
  fs.mkdirSync(repository);
  git("init");
  git("add", "--all");
  git("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "--message", "Snapshot");
  execFileSync("git", ["clone", repository, "clone"], { cwd: dir, stdio: "pipe" });
  return path.join(dir, "clone");
}
