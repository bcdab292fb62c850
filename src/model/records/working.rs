//! A value that belongs to one chat.

use crate::model::{
    ports::Millis,
    row::{Json, record},
};
use serde_json::Value;

record! {
    Working { key: String, set_at: Millis, expires_at: Option<Millis>, value: Json<Value> }
}
