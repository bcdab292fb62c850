import { condaPackages, npmPackage } from "./packages.mjs";
import { adopt, fail, output, versionIn } from "./shell.mjs";

export const NODE_VERSION = "24.16.0";

/** The range that OpenClaw accepts. */
function fit() {
  const { major, minor } = versionIn(output("node", "--version"));
  return (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26;
}

/** npm's `node` package only runs an install script that picks one of these, so we pick it ourselves. */
function fromNpm() {
  const platform = `${process.platform}-${process.arch}`;
  const name = platform === "darwin-arm64" ? `node-bin-${platform}` : `node-${platform}`;
  // A range, because not every release is published for every platform.
  return npmPackage(".cache/node", name, `^${NODE_VERSION}`) && adopt(`.cache/node/node_modules/${name}/bin`, fit);
}

function fromConda() {
  return condaPackages(".toolchain", `nodejs=${NODE_VERSION}`) && adopt(".toolchain/bin", fit);
}

/** Makes `node` on the PATH one that can run OpenClaw. */
export function needNode() {
  if (fit() || adopt(".toolchain/bin", fit) || fromNpm() || fromConda()) return;
  fail("Install Node 24.16 or a later 24.x, or 26.1 or later, from https://nodejs.org, then run this again.");
}
