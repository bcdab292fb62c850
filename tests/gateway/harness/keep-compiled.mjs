// Loaded into the host. Node writes its compile cache at exit, which a gateway that is killed never reaches.
import { flushCompileCache } from "node:module";

setInterval(flushCompileCache, 5000).unref();
