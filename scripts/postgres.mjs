// npm run postgres: installs the server that `npm test` and the benchmarks then start by themselves.
import { installPostgres } from "./setup/postgres.mjs";

installPostgres();
