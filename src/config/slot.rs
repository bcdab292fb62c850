//! Whether memory-core is loaded, and so owns the name `memory_get`.

use serde_json::Value;

const CORE: &str = "memory-core";

/// `plugins` is what the shim passes on of the host's `plugins` config.
pub fn has_memory_core(plugins: &Value) -> bool {
    let is = |value: &Value, id: &str| value.as_str().is_some_and(|name| name.trim().eq_ignore_ascii_case(id));
    let denied = plugins["deny"].as_array().is_some_and(|ids| ids.iter().any(|id| is(id, CORE)));
    let slot = &plugins["slot"];
    // Displaced by another plugin, it stays loaded to dream unless that plugin's config says otherwise.
    let displaced = slot.is_string() && !is(slot, CORE) && plugins["slotDreams"] == false;
    !(denied || plugins["coreEnabled"] == false || is(slot, "none") || displaced)
}
