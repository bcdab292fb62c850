import fs from "node:fs";
import path from "node:path";
import { fail, output, quietly } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The path of a Chromium that runs: $CHROMIUM_BIN, or else one that is installed. */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const installed = [...NAMES.flatMap((name) => folders.map((folder) => path.resolve(folder, name))), ON_MACOS];
  const candidates = process.env.CHROMIUM_BIN ? [process.env.CHROMIUM_BIN] : installed;
  return candidates.find((file) => fs.existsSync(file) && output(file, "--version"));
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !output("apt-get", "--version")) return false;
  console.error("Installing chromium with apt ...");
  process.env.DEBIAN_FRONTEND = "noninteractive";
  // One source that cannot be reached fails the update, though the others may have the package.
  quietly("apt-get", "update");
  return quietly("apt-get", "install", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core");
}

/** Makes sure that the web page's tests have a browser. */
export function needBrowser() {
  if (findBrowser()) return;
  if (process.env.CHROMIUM_BIN) fail(`${process.env.CHROMIUM_BIN} does not run. Correct CHROMIUM_BIN, or unset it.`);
  if (installWithApt() && findBrowser()) return;
  fail("Install Chromium (on Debian: sudo apt-get install chromium) or set CHROMIUM_BIN, then run this again.");
}
