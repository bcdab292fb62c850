//! What a channel says of a message as it hands that over. No other hook has all of it.

use crate::model::json::name;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Inbound {
    #[serde(deserialize_with = "name")]
    pub originating_channel: Option<String>,
    #[serde(deserialize_with = "name")]
    pub provider: Option<String>,
    #[serde(deserialize_with = "name")]
    pub chat_type: Option<String>,
    #[serde(deserialize_with = "name")]
    pub native_channel_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub chat_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub from: Option<String>,
    #[serde(deserialize_with = "name")]
    pub message_thread_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub thread_parent_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub sender_id: Option<String>,
    #[serde(deserialize_with = "name")]
    pub message_sid: Option<String>,
    #[serde(deserialize_with = "name")]
    pub message_sid_full: Option<String>,
    #[serde(deserialize_with = "name")]
    pub forwarded_from: Option<String>,
}

impl Inbound {
    /// The shim passes on only these.
    pub const FIELDS: [&str; 12] = [
        "OriginatingChannel",
        "Provider",
        "ChatType",
        "NativeChannelId",
        "ChatId",
        "From",
        "MessageThreadId",
        "ThreadParentId",
        "SenderId",
        "MessageSid",
        "MessageSidFull",
        "ForwardedFrom",
    ];

    pub fn channel(&self) -> Option<&str> {
        self.originating_channel.as_deref().or(self.provider.as_deref())
    }
}
