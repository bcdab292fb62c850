// Installs packages into ignored folders. Nothing here needs an install script, so none is run.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fail, output, quietly, root } from "./shell.mjs";

const NPM_FLAGS = ["--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];

/**
 * Installs what `dir/package.json` asks for, unless that is already done.
 * @param {string} dir
 * @param {string} what names the packages to the user
 */
function npmInstall(dir, what) {
  const prefix = path.resolve(root, dir);
  const [manifest, lock, stamp] = ["package.json", "package-lock.json", "node_modules/.stamp"].map((name) =>
    path.join(prefix, name),
  );
  const read = (/** @type {string} */ file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");
  const wanted = createHash("sha256").update(read(manifest)).update(read(lock)).digest("hex");
  if (read(stamp) === wanted) return true;

  console.error(`Installing ${what} into ${path.join(dir, "node_modules")} ...`);
  const verb = fs.existsSync(lock) ? ["ci"] : ["install", "--no-package-lock"];
  if (!quietly("npm", ...verb, "--prefix", prefix, ...NPM_FLAGS)) return false;
  // Written last, so that an interrupted install is done again.
  fs.mkdirSync(path.dirname(stamp), { recursive: true });
  fs.writeFileSync(stamp, wanted);
  return true;
}

/** @param {string} dir holds a package.json @param {string} what */
export function needDependencies(dir, what) {
  if (!npmInstall(dir, what)) fail(`npm could not install ${what}.`);
}

/** Installs one package into a folder of its own. @param {string} dir @param {string} name @param {string} version */
export function npmPackage(dir, name, version) {
  const manifest = { private: true, dependencies: { [name]: version } };
  fs.mkdirSync(path.join(root, dir), { recursive: true });
  fs.writeFileSync(path.join(root, dir, "package.json"), JSON.stringify(manifest));
  return npmInstall(dir, `${name}@${version}`);
}

/** @param {string} dir @param {string[]} specs */
export function condaPackages(dir, ...specs) {
  if (!output("micromamba", "--version")) return false;
  console.error(`Installing ${specs.join(", ")} into ${dir} ...`);
  return quietly("micromamba", "create", "-y", "-q", "-p", path.resolve(root, dir), "-c", "conda-forge", ...specs);
}
