// `node template.mjs DIR` installs the tarball and keeps the host's state in DIR, for other homes to copy.
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { makeHome } from "./home.mjs";
import { tarball } from "./package.mjs";

/** Gives a new home the plugin that is installed in `template`. */
export function copyInstall(template, home) {
  const { origin, config } = JSON.parse(fs.readFileSync(path.join(template, "install.json"), "utf8"));
  const own = home.config();
  fs.cpSync(path.join(template, "state"), home.stateDir, { recursive: true, preserveTimestamps: true });
  home.patchConfig(config);
  home.patchConfig(own);

  // The host records where it put a plugin, and what it last saw of its config.
  using db = new DatabaseSync(path.join(home.stateDir, "state/openclaw.sqlite"));
  db.prepare("UPDATE config_machine_state SET value_json = replace(value_json, ?, ?)").run(origin, home.dir);
  db.exec("DELETE FROM config_health_entries; DELETE FROM diagnostic_events");
}

if (import.meta.main) {
  const [template, home] = [process.argv[2], makeHome()];
  await home.install(tarball(home.dir));
  const filter = (file) => !path.basename(file).startsWith("openclaw.json");
  fs.cpSync(home.stateDir, path.join(template, "state"), { recursive: true, preserveTimestamps: true, filter });
  fs.writeFileSync(path.join(template, "install.json"), JSON.stringify({ origin: home.dir, config: home.config() }));
}
