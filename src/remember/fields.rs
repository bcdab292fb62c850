//! Checking and screening the fields of what is stored on purpose.

use crate::{
    Engine, Error, Result,
    limits::{self, Limit},
    text::{self, envelope},
};
use serde_json::{Map, Value};

fn empty(field: &str) -> Error {
    Error::input(format!("`{field}` is empty"))
}

impl Engine {
    /// Text of any number of lines; `None` if there is nothing but blanks.
    pub(crate) fn admit_prose(&self, field: &str, text: Option<&str>) -> Result<Option<String>> {
        let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Ok(None) };
        limits::NOTE.check(text.chars().count()).map_err(|error| error.at(format!("`{field}`")))?;
        Ok(Some(self.screen.text(text).into_owned()))
    }

    pub(crate) fn admit_content(&self, text: &str) -> Result<String> {
        limits::NOTE.check(text.chars().count())?;
        let text = self.screen.text(&envelope::unwrap(text).text).into_owned();
        if text.is_empty() { Err(empty("content").at("there is nothing to store")) } else { Ok(text) }
    }

    /// One line; `None` if there is nothing but blanks.
    pub(crate) fn admit_optional(&self, field: &str, text: Option<&str>, limit: &Limit) -> Result<Option<String>> {
        let text = text.unwrap_or_default();
        limit.check(text.chars().count()).map_err(|error| error.at(format!("`{field}`")))?;
        // Screened on both sides, since joining the lines can make a secret of what was none, and the reverse.
        let line = text::one_line(&self.screen.text(text));
        Ok(Some(self.screen.text(&line).into_owned()).filter(|line| !line.is_empty()))
    }

    pub(crate) fn admit_line(&self, field: &str, text: &str, limit: &Limit) -> Result<String> {
        self.admit_optional(field, Some(text), limit)?.ok_or_else(|| empty(field))
    }

    pub(crate) fn admit_object(&self, fields: &Map<String, Value>) -> Result<Map<String, Value>> {
        let mut object: Value =
            fields.iter().map(|(key, value)| (self.screen.text(key).into_owned(), value.clone())).collect();
        limits::METADATA.check(object.to_string().len())?;
        self.screen.json(&mut object);
        Ok(serde_json::from_value(object).unwrap_or_default())
    }

    /// Identity comes from the host, whatever the model says.
    pub(crate) fn admit_metadata(
        &self,
        metadata: &Map<String, Value>,
        sender: Option<&str>,
    ) -> Result<Map<String, Value>> {
        let mut metadata = self.admit_object(metadata)?;
        metadata.shift_remove("sender_id");
        metadata.extend(sender.map(|sender| ("sender_id".to_owned(), sender.into())));
        Ok(metadata)
    }
}
