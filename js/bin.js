#!/usr/bin/env node
import { main } from "./cli.js";

process.exitCode = await main("keepsake", process.argv.slice(2));
