//! Exporting: which scopes, and where the text goes.

mod calendar;
mod jsonl;
mod markdown;
pub mod options;
mod relay;
pub mod report;

use super::{Transfer, paths};
use crate::{
    Code, Error, Result,
    model::{
        records::memory::Memory,
        scope::{Caller, Scope, ScopeId},
        visible,
    },
};
use language::text;
pub use markdown::MARK as MARKDOWN_MARK;
use options::{Export, Target};
use report::ExportReport;

const BUFFER: usize = 256 * 1024;

struct Output<'a> {
    transfer: &'a Transfer,
    report: ExportReport,
    /// The file that is being written, under its temporary name.
    part: Option<String>,
    buffer: String,
    /// How many messages and memories there are to write.
    total: usize,
}

impl Output<'_> {
    async fn flush(&mut self, last: bool) -> Result<()> {
        let (transfer, text) = (self.transfer, std::mem::take(&mut self.buffer));
        self.report.bytes += text.len() as u64;
        let Some(part) = &self.part else { return transfer.terminal.print(&text).await };
        transfer.files.append(part, text.as_bytes(), last && !paths::is_device(part))?;
        transfer.terminal.progress(
            "Exporting",
            (self.report.messages + self.report.memories) as u64,
            self.total as u64,
        );
        transfer.clock.sleep(0).await;
        Ok(())
    }

    async fn text(&mut self, text: &str) -> Result<()> {
        self.buffer.push_str(text);
        if self.buffer.len() < BUFFER { Ok(()) } else { self.flush(false).await }
    }

    /// It is read back, so it loses no character.
    async fn json(&mut self, json: &str, end: &str) -> Result<()> {
        visible::push_escaped(&mut self.buffer, json);
        self.text(end).await
    }
}

fn last_id(page: &[Memory]) -> Option<i64> {
    page.last().map(|memory| memory.id)
}

fn is_named(scope: &Scope, name: &str) -> bool {
    let name = name.trim().trim_end_matches('/');
    scope.label() == name || format!("{}/", scope.key()).starts_with(&format!("{name}/"))
}

impl Transfer {
    async fn scopes_to_export(&self, options: &Export) -> Result<Vec<(ScopeId, Scope)>> {
        let mut scopes = self.store.read(async |db| db.keyed_scopes().await).await?;
        if let Some(access) = options.caller.clone().map(|caller| self.settings.access(caller)).transpose()? {
            scopes.retain(|(_, scope)| access.reads().contains(&scope));
        }
        let Some(name) = &options.scope else { return Ok(scopes) };
        let some: Vec<_> = scopes.iter().take(10).map(|(_, scope)| text::one_line(&scope.label())).collect();
        scopes.retain(|(_, scope)| is_named(scope, name));
        if scopes.is_empty() {
            let hint = if some.is_empty() { String::new() } else { format!("; there are {}", some.join(", ")) };
            return Err(Error::new(Code::NotFound, format!("no scope is called \"{}\"{hint}", text::one_line(name))));
        }
        Ok(scopes)
    }

    /// The temporary name for `file`. A device is written to as it is, since a rename would replace it.
    fn temporary_name(&self, file: &str) -> Result<String> {
        if paths::is_store(file) {
            return Err(Error::input("that is the name of a store, which an export must not replace"));
        }
        if file.trim().is_empty()
            || file.ends_with(['/', '\\'])
            || self.files.stat(file)?.is_some_and(|stat| stat.folder)
        {
            return Err(Error::input(format!("\"{}\" is a folder: name a file to export to", text::one_line(file))));
        }
        if paths::is_device(file) {
            return Ok(file.to_owned());
        }
        let part = format!("{file}.keepsake-part");
        self.files.remove(&part).map(|()| part)
    }

    pub async fn export(&self, mut options: Export) -> Result<ExportReport> {
        let file = options.destination().map(str::to_owned);
        let format = options.format.unwrap_or(match file.as_deref().map(paths::extension).as_deref() {
            Some("md" | "markdown") => Target::Markdown,
            Some("ics") => Target::Ics,
            _ => Target::Jsonl,
        });
        // A calendar is one person's.
        if format == Target::Ics && options.scope.is_none() {
            options.caller.get_or_insert_with(Caller::owner);
        }
        let scopes = self.scopes_to_export(&options).await?;
        let ids: Vec<_> = scopes.iter().map(|(id, _)| *id).collect();
        let mut out = Output {
            transfer: self,
            total: self.store.read(async |db| db.count_items(&ids).await).await?,
            part: file.as_deref().map(|file| self.temporary_name(file)).transpose()?,
            report: ExportReport { file, format, scopes: scopes.len(), memories: 0, messages: 0, bytes: 0 },
            buffer: String::new(),
        };
        let written = async {
            match format {
                Target::Jsonl => {
                    jsonl::write(&mut out, &scopes, options.caller.is_none() && options.scope.is_none()).await?
                }
                Target::Markdown => markdown::write(&mut out, &scopes).await?,
                Target::Ics => calendar::write(&mut out, &ids).await?,
                Target::Memoryrelay => relay::write(&mut out, &scopes).await?,
            }
            out.flush(true).await
        }
        .await;
        self.terminal.clear();
        let Some((part, file)) = out.part.as_ref().zip(out.report.file.as_ref()).filter(|(part, file)| part != file)
        else {
            return written.map(|()| out.report);
        };
        if let Err(error) = written.and_then(|()| self.files.rename(part, file)) {
            self.files.remove(part).ok();
            return Err(error.at("nothing was exported"));
        }
        Ok(out.report)
    }
}
