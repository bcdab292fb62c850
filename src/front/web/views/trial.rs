//! The block that a prompt would get.

use super::injections::silence;
use crate::{
    Result,
    front::web::{
        entries::{Entry, list, reasons},
        forms::{Action, asking, button, changing, text_area},
        frame::Page,
        parts::{card, empty, heading, whom},
        visit::{View, Visit},
    },
    memory::recall::{block::Block, trying::Trial},
    model::{
        records::injection::Silence,
        scope::{Access, Caller},
    },
};
use maud::{Markup, html};

fn form(visit: &Visit, prompt: &str) -> Markup {
    // A long prompt does not fit into an address, but the tab has no other way.
    let in_address = html! {
        label for="prompt" { "Prompt" }
        textarea #prompt name="prompt" rows="3" dir="auto" { "\n" (prompt) }
        button.primary { "Try it" }
    };
    match visit.in_tab() {
        true => asking(visit, View::Trial, "card", in_address),
        false => changing(
            visit,
            "card",
            &[],
            html! { (text_area("Prompt", 3, prompt)) (button(Action::Try, "primary", "Try it")) },
        ),
    }
}

fn shown(title: &str, block: &Block, why_silent: Option<Silence>) -> Markup {
    let text = block.render();
    card(title, None, html! { (silence(why_silent, !text.is_empty())) @if !text.is_empty() { pre.block { (text) } } })
}

async fn outcome(visit: &Visit<'_>, Trial { later, first, silence, is_by_meaning }: Trial) -> Result<Markup> {
    let mut hits = Vec::from_iter(later.hits());
    hits.extend(first.hits().filter(|hit| later.hits().all(|other| other.item.id() != hit.item.id())));
    let entries = hits.iter().map(|hit| Entry { below: reasons(hit.score, &hit.reasons), ..Entry::of(&hit.item) });
    Ok(html! {
        @if !is_by_meaning { p.quiet { "No embedding model is loaded here, so this goes by keywords alone." } }
        @if later.render() == first.render() { (shown("The block", &later, silence)) } @else {
            (shown("Later in a chat", &later, silence))
            (shown("As the first message of a session", &first, silence))
        }
        @if !hits.is_empty() { (card("Why these", None, list(visit, entries.collect()).await?)) }
    })
}

pub async fn show(visit: &Visit<'_>, prompt: &str) -> Result<Page> {
    let scope = visit.scopes.person();
    let result = if prompt.trim().is_empty() {
        empty("No prompt yet", "Type what you would say to your agent, such as “Where should we eat tonight?”")
    } else {
        let access =
            Caller::of_scope(scope.key()).map_or(Ok(Access::over(scope.clone())), |it| visit.engine.access(it))?;
        match visit.engine.recall().try_prompt(&access, prompt).await? {
            Some(trial) => outcome(visit, trial).await?,
            None => empty("No block", "The config leaves this chat or its agent out. See excludeChannels and agents."),
        }
    };
    let settings = visit.engine.settings();
    let content = html! {
        (heading("Try a prompt", &format!("The exact block that the model would get with a prompt from {} now. Nothing is stored.", whom(&scope))))
        @if !settings.config.auto_recall { p.notice.warn { "autoRecall is off, so no turn of the gateway gets a block." } }
        .stack { (form(visit, prompt)) (result) }
    };
    Ok(Page::new(View::Trial, "Try a prompt", content))
}
