import fs from "node:fs";
import path from "node:path";

/** Paths of the files below `dir`, relative to it. Links are not followed. */
export function filesUnder(dir) {
  return fs
    .readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(dir, path.join(entry.parentPath, entry.name)));
}

/** The files of the installed plugin. The host chooses its folder by the kind of source. */
export function installedFiles(home) {
  const manifest = filesUnder(home.stateDir).find((file) => /^(extensions|git)\/.*openclaw\.plugin\.json$/.test(file));
  return filesUnder(path.join(home.stateDir, path.dirname(manifest)));
}
