// The web page on a store, as `keepsake ui` serves it.
import { Runtime } from "../../js/runtime.js";
import { callerServices } from "../../js/services.js";
import { serve } from "../../js/web.js";
import { offline } from "./store.mjs";

export async function servePage(t, dir) {
  const runtime = new Runtime({ dir, config: offline(dir, { timeZone: "UTC" }), hasLanguageModel: false });
  runtime.holders.push({ base: new URL("../../js/", import.meta.url).href, services: callerServices({}) });
  const { url, close } = await serve(runtime);
  t.after(() => close().then(() => runtime.close()));
  const at = (fields) => `${url}&${new URLSearchParams(fields)}`;
  return {
    url,
    at,
    html: async (fields) => (await fetch(at(fields))).text(),
    post: (fields, headers) =>
      fetch(url, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" }),
  };
}
