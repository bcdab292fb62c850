//! What the page says once something has been done.

use crate::model::row::word_enum;

word_enum! {
    Done {
        Added = "add",
        Known = "known",
        Corrected = "correct",
        Unchanged = "unchanged",
        Restored = "restore",
        Forgotten = "forget",
        Pinned = "pin",
        Unpinned = "unpin",
        Shared = "share",
        Unshared = "unshare",
        Settled = "keep",
        Planned = "plan",
        Ticked = "tick",
        Moved = "move",
        Cancelled = "cancel",
        Reopened = "reopen",
        Already = "already",
    }
}

impl Done {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Added => "Remembered.",
            Self::Known => "That was remembered already.",
            Self::Corrected => "Corrected. The earlier wording is in its history.",
            Self::Unchanged => "Nothing was changed: it says that already.",
            Self::Restored => "It is current again.",
            Self::Forgotten => "Forgotten for good.",
            Self::Pinned => "Pinned. It opens every new session.",
            Self::Unpinned => "No longer pinned.",
            Self::Shared => "Shared. Everyone who talks to this agent can recall it.",
            Self::Unshared => "No longer shared.",
            Self::Settled => "Settled. That one holds.",
            Self::Planned => "It is on the agenda.",
            Self::Ticked => "Ticked off.",
            Self::Moved => "Moved.",
            Self::Cancelled => "Cancelled.",
            Self::Reopened => "It is open again.",
            Self::Already => "Already done. This is how it stands now.",
        }
    }
}
