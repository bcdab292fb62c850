//! Statements are written for SQLite. A server gets them without the hints, and with its own kind of parameters.

use crate::model::ports::Cell;
use serde_json::Value;
use std::fmt::Write;

/// Follows a column name, to match it against a parameter made by `db::list`.
pub const IN_LIST: &str = "IN (SELECT value FROM json_each(?))";
const ANY: &str = "= ANY (?)";

/// Takes out what only steers SQLite's planner: `INDEXED BY`, `CROSS` before a join, and a plus before a column.
fn without_hints(sql: &str) -> String {
    let mut parts = sql.split(" INDEXED BY ");
    let first = parts.next().unwrap_or_default();
    let after_name = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_'));
    let sql = [first].into_iter().chain(after_name).collect::<String>().replace("CROSS JOIN", "JOIN");
    let is_hint = |at: usize| {
        sql[..at].ends_with([' ', '\n', '(']) && sql[at + 1..].starts_with(|c: char| c.is_ascii_lowercase())
    };
    sql.char_indices().filter(|&(at, c)| c != '+' || !is_hint(at)).map(|(_, c)| c).collect()
}

pub struct Statement {
    pub text: String,
    /// For each parameter, whether it is a list.
    lists: Vec<bool>,
}

fn array(list: &str) -> String {
    let elements: Vec<Value> = serde_json::from_str(list).unwrap_or_default();
    let element = |value: &Value| match value {
        Value::String(text) => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
        other => other.to_string(),
    };
    format!("{{{}}}", elements.iter().map(element).collect::<Vec<_>>().join(","))
}

impl Statement {
    pub fn of(sql: &str) -> Self {
        let sql = without_hints(&sql.replace(IN_LIST, ANY));
        let (mut text, mut lists, mut parts) = (String::new(), Vec::new(), sql.split('?').peekable());
        while let Some(part) = parts.next() {
            text.push_str(part);
            if parts.peek().is_some() {
                lists.push(part.ends_with("= ANY (") || part.ends_with("unnest("));
                write!(text, "${}", lists.len()).ok();
            }
        }
        Self { text, lists }
    }

    pub fn parameters(&self, cells: &[Cell]) -> Vec<Cell> {
        let converted = |(cell, list): (&Cell, &bool)| match cell {
            // PostgreSQL's text cannot hold NUL.
            Cell::Text(text) => Cell::Text(if *list { array(text) } else { text.clone() }.replace('\0', "\u{fffd}")),
            other => other.clone(),
        };
        cells.iter().zip(&self.lists).map(converted).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::db::{list, params};

    #[test]
    fn a_statement_loses_its_hints_and_its_lists_become_arrays() {
        let sql = format!("SELECT a + 1 FROM t INDEXED BY i WHERE +scope {IN_LIST} AND key {IN_LIST} AND id = ?");
        let (statement, cells) = (Statement::of(&sql), params![list([7, 3]), list(["a\"b\\", "c\n,}"]), 9i64]);
        assert_eq!(statement.text, "SELECT a + 1 FROM t WHERE scope = ANY ($1) AND key = ANY ($2) AND id = $3");
        assert_eq!(statement.parameters(cells), params!["{7,3}", "{\"a\\\"b\\\\\",\"c\n,}\"}", 9i64]);
    }
}
