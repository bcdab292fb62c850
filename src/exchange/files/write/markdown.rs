//! An export for people to read: each scope's memories, their history and its conversations.

use super::{Output, last_id};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            memory::{Memory, Span, Status},
            message::Message,
        },
        scope::{Scope, ScopeId},
        time,
    },
};
use jiff::tz::TimeZone;
use language::text;

/// By this an import knows the file.
pub const MARK: &str = "<!-- Exported by Keepsake for reading. To move a memory, export JSON Lines. -->";

const SECTIONS: [(&str, &[Status]); 2] = [
    ("Memories", &[Status::Active, Status::Pending]),
    ("History", &[Status::Superseded, Status::Revised, Status::Rejected, Status::Expired, Status::Merged]),
];

/// Someone's words on one line, where they can make no HTML, link or image.
fn plain(words: &str) -> String {
    text::one_line(words).replace('<', "&lt;").replace("](", "]&#40;")
}

fn entry(memory: &Memory, zone: &TimeZone) -> String {
    let day = |at| time::date(at, zone);
    let held =
        memory.validity.0.iter().filter_map(|&Span { from, to }| Some(format!("held {} to {}", day(from), day(to?))));
    let notes = [
        Some(memory.kind.word().to_owned()),
        memory.speaker.as_ref().map(|name| format!("from {}", plain(name))),
        memory.project.as_ref().map(|name| format!("project {}", plain(name))),
        memory.pinned.then(|| "pinned".to_owned()),
        (memory.status != Status::Active).then(|| memory.status.word().replace('_', " ")),
    ];
    let notes = notes.into_iter().flatten().chain(held).collect::<Vec<_>>().join(", ");
    format!("- {}: {} ({notes}; `{}`)\n", day(memory.first_seen), plain(&memory.text), Id::Memory(memory.id))
}

fn turn(message: &Message, zone: &TimeZone) -> String {
    let (at, who) = (time::zoned(message.said_at, zone), message.speaker.as_deref().unwrap_or(message.role.word()));
    let calls = message.calls().iter().map(|call| format!(" (calls {})", plain(&call.name))).collect::<String>();
    format!("- {} {:02}:{:02} **{}**: {}{calls}\n", at.date(), at.hour(), at.minute(), plain(who), plain(&message.text))
}

async fn memories(out: &mut Output<'_>, scope: ScopeId, (title, statuses): (&str, &[Status])) -> Result<()> {
    let (transfer, mut next) = (out.transfer, Some(0));
    while let Some(after) = next {
        let page = transfer.store.read(async |db| db.memory_page(scope, statuses, after).await).await?;
        if after == 0 && !page.is_empty() {
            out.text(&format!("\n### {title}\n\n")).await?;
        }
        out.report.memories += page.len();
        out.text(&page.iter().map(|memory| entry(memory, &transfer.settings.zone)).collect::<String>()).await?;
        next = last_id(&page);
    }
    Ok(())
}

async fn conversations(out: &mut Output<'_>, scope: ScopeId) -> Result<()> {
    const TURNS: i64 = 50;
    let (transfer, mut next) = (out.transfer, Some(0));
    while let Some(after) = next {
        let sessions = transfer.store.read(async |db| db.session_page(scope, after).await).await?;
        next = sessions.last().map(|session| session.id);
        for session in sessions {
            let end = transfer.store.read(async |db| db.next_turn(scope, session.id).await).await?;
            if end > 0 {
                out.text(&format!("\n### Conversation: {}\n\n", plain(session.title.as_ref().unwrap_or(&session.key))))
                    .await?;
            }
            for episode in transfer.store.read(async |db| db.written_episodes(scope, &[session.id]).await).await? {
                let [title, summary] = [episode.title, episode.summary].map(|words| plain(&words.unwrap_or_default()));
                out.text(&format!("> {title}: {summary}\n\n")).await?;
            }
            for first in (0..end).step_by(TURNS as usize) {
                let page =
                    transfer.store.read(async |db| db.turns(scope, session.id, first..first + TURNS).await).await?;
                out.report.messages += page.len();
                out.text(&page.iter().map(|message| turn(message, &transfer.settings.zone)).collect::<String>())
                    .await?;
            }
        }
    }
    Ok(())
}

pub async fn write(out: &mut Output<'_>, scopes: &[(ScopeId, Scope)]) -> Result<()> {
    let today = time::date(out.transfer.clock.now(), &out.transfer.settings.zone);
    out.text(&format!("# Memory as of {today}\n\n{MARK}\n")).await?;
    for (id, scope) in scopes {
        out.text(&format!("\n## {}\n", plain(&scope.label()))).await?;
        for section in SECTIONS {
            memories(out, *id, section).await?;
        }
        conversations(out, *id).await?;
    }
    Ok(())
}
