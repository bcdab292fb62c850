//! JSON values under a key: working ones, which belong to a chat, and lasting ones, which are facts.

pub mod lasting;
pub mod working;

use super::{facts::Facts, forget::Forget, shared::Shared};
use crate::{
    Error, Result,
    model::{limits, ports::Clock},
    store::Store,
};
use screen::Screen;
use serde_json::{Value, json};
use std::rc::Rc;

fn check_label(field: &str, label: &str) -> Result<()> {
    if label.trim().is_empty() {
        return Err(Error::input(format!("`{field}` is empty")));
    }
    limits::KEY.check(label.chars().count()).map_err(|error| error.at(format!("`{field}`")))
}

/// A value for people and models to read: a string as it is, anything else as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Sets, reads and deletes values.
pub struct Values {
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
}

impl Values {
    pub fn new(shared: &Shared, facts: &Rc<Facts>, forget: &Rc<Forget>) -> Self {
        Self {
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            facts: facts.clone(),
            forget: forget.clone(),
        }
    }

    /// Masking a label would make different ones the same, so one with a secret in it is refused.
    fn admit_label(&self, field: &str, label: &str) -> Result<()> {
        check_label(field, label)?;
        if self.screen.text(label) != label {
            return Err(Error::input(format!("`{field}` holds a secret or blocked text")));
        }
        Ok(())
    }

    /// Screens `value` under its key, since a key such as `password` is all that gives some secrets away.
    fn admit_value(&self, key: &str, value: Value) -> Result<Value> {
        self.admit_label("key", key)?;
        limits::VALUE.check(value.to_string().len())?;
        let mut entry = json!({ key: value });
        self.screen.json(&mut entry);
        Ok(entry[key].take())
    }
}
