// `node run.mjs AT_ONCE FILE...` runs test files in the order given. `node --test` would sort them by name.
import { run } from "node:test";
import { spec } from "node:test/reporters";

const [atOnce, ...files] = process.argv.slice(2);
const results = run({ files, concurrency: Number(atOnce) });
results.on("test:fail", () => {
  process.exitCode = 1;
});
results.compose(spec).pipe(process.stdout);
