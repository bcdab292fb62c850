// Holds a database's write lock for a while, and says when it has it: node lock.mjs FILE MS
import { DatabaseSync } from "node:sqlite";

const db = new DatabaseSync(process.argv[2], { timeout: 10_000 });
db.exec("BEGIN IMMEDIATE");
console.log("locked");
setTimeout(() => db.close(), Number(process.argv[3]));
