//! Checking and screening the fields of what is stored on purpose.

use crate::{
    Error, Result,
    model::{
        envelope,
        limits::{self, Limit},
        screened::Screened,
    },
};
use language::text;
use screen::Screen;
use serde_json::{Map, Value};

fn empty(field: &str) -> Error {
    Error::input(format!("`{field}` is empty"))
}

/// Text of any number of lines; `None` if there is nothing but blanks.
pub fn prose(screen: &Screen, field: &str, text: Option<&str>) -> Result<Option<String>> {
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Ok(None) };
    limits::NOTE.check(text.chars().count()).map_err(|error| error.at(format!("`{field}`")))?;
    Ok(Some(screen.text(text).into_owned()))
}

pub fn content(screen: &Screen, text: &str) -> Result<Screened> {
    limits::NOTE.check(text.chars().count())?;
    let text = Screened::new(screen, &envelope::unwrap(text).text);
    if text.is_empty() { Err(empty("content").at("there is nothing to store")) } else { Ok(text) }
}

/// One line; `None` if there is nothing but blanks.
pub fn optional_line(screen: &Screen, field: &str, text: Option<&str>, limit: &Limit) -> Result<Option<String>> {
    let text = text.unwrap_or_default();
    limit.check(text.chars().count()).map_err(|error| error.at(format!("`{field}`")))?;
    // Screened on both sides, since joining the lines can make a secret of what was none, and the reverse.
    let line = text::one_line(&screen.text(text));
    Ok(Some(screen.text(&line).into_owned()).filter(|line| !line.is_empty()))
}

pub fn line(screen: &Screen, field: &str, text: &str, limit: &Limit) -> Result<String> {
    optional_line(screen, field, Some(text), limit)?.ok_or_else(|| empty(field))
}

pub fn object(screen: &Screen, fields: &Map<String, Value>) -> Result<Map<String, Value>> {
    let mut object: Value = fields.iter().map(|(key, value)| (screen.text(key).into_owned(), value.clone())).collect();
    limits::METADATA.check(object.to_string().len())?;
    screen.json(&mut object);
    Ok(serde_json::from_value(object).unwrap_or_default())
}

/// Identity comes from the host, whatever the model says.
pub fn metadata(screen: &Screen, metadata: &Map<String, Value>, sender: Option<&str>) -> Result<Map<String, Value>> {
    let mut metadata = object(screen, metadata)?;
    metadata.shift_remove("sender_id");
    metadata.extend(sender.map(|sender| ("sender_id".to_owned(), sender.into())));
    Ok(metadata)
}
