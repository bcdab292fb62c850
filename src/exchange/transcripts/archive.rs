//! Reading the host's past transcripts, a page at a time, and telling whose each message is.

use super::{
    Transcripts,
    identity::{self, is_local},
    message::{self, HostMessage},
    turn::{Turn, turns},
};
use crate::{
    Code, Error, Result,
    memory::remember::Said,
    model::{
        id, json,
        ports::Millis,
        scope::{Access, Caller, Skip},
        time::SECOND,
    },
};
use serde::{Deserialize, Serialize};
use serde_json::{json, value::RawValue};

const PAGE_MESSAGES: usize = 200;
/// The host reads a page on the gateway's thread, which does nothing else meanwhile.
const PAGE_BYTES: usize = 500_000;
const TIMEOUT: Millis = 15 * SECOND;

/// One of the host's sessions.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PastChat {
    agent_id: String,
    pub session_key: String,
    session_id: String,
    #[serde(default, deserialize_with = "json::lenient", skip_serializing)]
    chat_type: String,
    #[serde(default, deserialize_with = "json::name", skip_serializing)]
    parent_session_key: Option<String>,
}

impl PastChat {
    /// Names its transcript without saying whose it is.
    pub fn digest(&self) -> String {
        id::digest(&self.session_key, &self.session_id)
    }

    fn place(&self) -> Caller {
        identity::place(&self.session_key, Some(&self.agent_id))
    }
}

/// What the host's reader answers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Page {
    kind: String,
    entries: Vec<Box<RawValue>>,
    cursor: Option<String>,
    has_more: bool,
    /// The size of the next message, if it alone is too large for a page.
    required_bytes: Option<usize>,
}

#[derive(Deserialize)]
struct Entry {
    message: HostMessage,
}

/// A place in a transcript.
#[derive(Default)]
pub struct Reader {
    /// How many messages from the start have been handed out, by this reader or an earlier one.
    pub position: usize,
    pub ended: bool,
    /// The host's cursor cannot be made from a position, so a new reader pages through what is done.
    cursor: Option<String>,
    fetched: usize,
    required_bytes: Option<usize>,
    /// The last turn, which the next page may continue.
    held: Vec<HostMessage>,
}

impl Reader {
    pub fn at(position: usize) -> Self {
        Self { position, ..Self::default() }
    }

    /// Gives the turns that `page` completes.
    fn advance(&mut self, page: Page) -> Vec<HostMessage> {
        // An unreadable message may be anybody's prompt, so its answer must not go to the previous speaker.
        let message = |raw: &RawValue| {
            json::read(raw.get()).map_or_else(|_| HostMessage::anonymous(), |Entry { message }| message)
        };
        let done = self.position.saturating_sub(self.fetched);
        self.held.extend(page.entries.iter().skip(done).map(|raw| message(raw)));
        self.fetched += page.entries.len();
        (self.cursor, self.required_bytes, self.ended) = (page.cursor, page.required_bytes, !page.has_more);
        let last_turn = self.held.iter().rposition(|message| message.role == "user").filter(|_| !self.ended);
        let complete: Vec<_> = self.held.drain(..last_turn.unwrap_or(self.held.len())).collect();
        self.position += complete.len();
        complete
    }
}

/// Consecutive messages by one author, with the answers to them.
pub struct Spoken {
    pub access: Access,
    pub said: Vec<Said>,
}

/// Past messages, by what is to become of them.
#[derive(Default)]
pub struct Sorted {
    pub to_store: Vec<Spoken>,
    /// The digests of those whose sender cannot be told, and of their answers.
    pub unidentified: Vec<String>,
    /// The digests of those from before capture was last off.
    pub withheld: Vec<String>,
}

impl Transcripts {
    /// The sessions that may hold something to remember. The others are never opened.
    pub(super) async fn past_chats(&self) -> Result<Vec<PastChat>> {
        let rows: Vec<Box<RawValue>> = json::read(&self.clock.within(TIMEOUT, "the host", self.host.list()).await?)?;
        let wanted = |chat: &PastChat| {
            self.settings.access(Caller { owner: true, ..chat.place() }).is_ok_and(|access| access.captures().is_ok())
        };
        Ok(rows.iter().filter_map(|row| json::read(row.get()).ok()).filter(wanted).collect())
    }

    /// Reads one page, and gives the turns that it completes. A failure leaves `reader` where it was.
    pub(super) async fn read_page(&self, chat: &PastChat, reader: &mut Reader) -> Result<Vec<HostMessage>> {
        let mut request = json!(chat);
        request["maxMessages"] = json!(PAGE_MESSAGES);
        request["maxBytes"] = json!(reader.required_bytes.unwrap_or(PAGE_BYTES));
        if let Some(cursor) = &reader.cursor {
            request["cursor"] = json!(cursor);
        }
        let request = request.to_string();
        let page: Page = json::read(&self.clock.within(TIMEOUT, "the host", self.host.read(&request)).await?)?;
        let stuck = page.has_more && page.cursor == reader.cursor && page.required_bytes <= reader.required_bytes;
        match page.kind.as_str() {
            "page" | "missing" if !stuck => Ok(reader.advance(page)),
            // The transcript was rewritten, so positions in it mean nothing now.
            "reset" if reader.cursor.is_some() => {
                *reader = Reader::default();
                Ok(Vec::new())
            }
            _ => Err(Error::new(Code::StoreBusy, "the host cannot give this transcript at present")),
        }
    }

    /// Only the host's own marks on a message count: nobody's turn is running to stand in for them.
    fn past_author(&self, chat: &PastChat, turn: &Turn) -> std::result::Result<Access, Skip> {
        let mut author = turn.prompt.caller(&chat.place()).ok_or(Skip::Unidentified)?;
        if self.is_excluded_chat(&chat.session_key, &author) {
            return Err(Skip::Excluded);
        }
        if let Some(channel) = author.channel.as_deref().filter(|channel| !is_local(Some(channel))) {
            // The owner may have been named only after they wrote this.
            let owners = self.settings.host.as_ref().map_or(&[][..], |host| &host.owners);
            author.owner |= author.sender.as_ref().is_some_and(|sender| identity::is_listed(owners, channel, sender));
            // A group that its session key does not name has no scope to go to.
            let may_be_group = self.settings.groups_in_main() && identity::peer(&chat.session_key).is_none();
            if may_be_group || ["group", "channel"].contains(&chat.chat_type.as_str()) {
                author.group.get_or_insert_default();
            }
        }
        // A thread that passes for a channel of its own, as on Discord.
        if author.group.is_some() && author.group.as_deref() == turn.prompt.transport("threadId") {
            let parent = chat.parent_session_key.as_deref().and_then(|key| identity::place(key, None).group);
            if self.settings.policy.excludes_thread(&author, parent.as_deref()) {
                return Err(Skip::Excluded);
            }
            author.group = parent.or(author.group);
        }
        let access = self.settings.access(author).map_err(|_| Skip::Unidentified)?;
        access.captures()?;
        Ok(access)
    }

    /// Turns after `until` are left to capture, which knows more about them.
    pub(super) fn sort_past(
        &self,
        chat: &PastChat,
        messages: &[HostMessage],
        off_until: Option<Millis>,
        until: Millis,
    ) -> Sorted {
        let mut sorted = Sorted::default();
        for turn in turns(messages) {
            let prompt = turn.prompt.said(&self.screen, until);
            let time = prompt.time;
            if time > until || message::is_command(&prompt.text) {
                continue;
            }
            let asker = turn.prompt.caller(&chat.place()).unwrap_or_default();
            let answers = turn.answers(&asker, &self.screen, time).into_iter().filter(|_| !turn.forgets());
            let answers = answers
                .map(|said| Said { from_tool: turn.quotes_outside(&said.text, &self.settings.own_tools), ..said });
            let said = [prompt].into_iter().chain(answers);
            let digest = |said: Said| id::digest(&chat.session_key, &said.id);
            match (self.past_author(chat, &turn), sorted.to_store.last_mut()) {
                (Ok(_), _) if Some(time) <= off_until => sorted.withheld.extend(said.map(digest)),
                (Ok(access), Some(last)) if last.access.caller == access.caller => last.said.extend(said),
                (Ok(access), _) => sorted.to_store.push(Spoken { access, said: said.collect() }),
                (Err(Skip::Unidentified), _) => sorted.unidentified.extend(said.map(digest)),
                (Err(_), _) => {}
            }
        }
        sorted
    }
}
