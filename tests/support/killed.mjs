// Loaded first with --import, it has the process killed just before one step on the store's files.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { StatementSync } from "node:sqlite";

const { call, pattern, count } = JSON.parse(process.env.KILL_BEFORE);
let seen = 0;

function watch(owner, name, describe) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (new RegExp(pattern).test(describe(this, args)) && ++seen === count) process.kill(process.pid, "SIGKILL");
    return real.apply(this, args);
  };
}

if (call === "query") watch(StatementSync.prototype, "all", (statement) => statement.sourceSQL);
else watch(fs, call, (_, args) => args.join(" "));
syncBuiltinESMExports();
