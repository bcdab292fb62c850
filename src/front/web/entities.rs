//! People, places and things: those named most, or one entity's neighbours.

use super::{
    frame::Page,
    graph::{DRAWN, picture},
    parts::{empty, entries, heading, number},
    visit::{View, Visit},
};
use crate::{
    Result,
    memory::browse::entities::{MostNamed, Named, Neighbourhood},
    model::{id::Id, scope::Scope},
};
use language::text;
use maud::{Markup, html};

const LISTED: usize = 200;

fn most_named(visit: &Visit, MostNamed { listed, network }: MostNamed) -> Markup {
    html! {
        (heading("Entities", "The people, places and things that are named most. Choose one to see its memories."))
        @if listed.is_empty() {
            (empty("No entities yet", "They appear as memories name people, places and organisations."))
        } @else {
            .stack {
                (picture(visit, &network, None))
                nav.chips aria-label="Entities" {
                    @for Named { entity, times } in &listed {
                        @let scope = visit.scopes.get(entity.scope).map(Scope::label);
                        a.chip href=(visit.link_to(Id::Node(entity.id))) title=[scope] {
                            bdi { (text::clip(&entity.name, 40)) } " " span { (number(*times)) }
                        }
                    }
                }
            }
        }
    }
}

fn neighbourhood(
    visit: &Visit,
    Neighbourhood { centre, network, memories, mentions, truncated }: Neighbourhood,
) -> Markup {
    html! {
        hgroup {
            h1 { bdi { (centre.name) } }
            p {
                (centre.kind.word())
                @if let Some(scope) = visit.scopes.get(centre.scope) { " · " bdi { (scope.label()) } }
            }
        }
        .stack {
            @if network.nodes.len() > 1 { (picture(visit, &network, Some(centre.id))) }
            section.card {
                h2 { "Memories that name it" }
                @if memories.is_empty() { p.quiet { "None that is current." } }
                (entries(visit, memories))
                @if !mentions.is_empty() { h2 { "Latest mentions" } (entries(visit, mentions)) }
                @if truncated {
                    @let search = visit.link(View::Search, &[("q", &centre.name)]);
                    p.quiet { "These are the newest. " a href=(search) { "Search for more." } }
                }
            }
        }
    }
}

pub async fn show(visit: &Visit<'_>) -> Result<Page> {
    let (browse, scopes) = (visit.engine.browse(), &visit.scopes);
    let content = match visit.query.get("id") {
        Some(id) => neighbourhood(visit, browse.neighbourhood(scopes, id, DRAWN).await?),
        None => most_named(visit, browse.most_named(scopes, LISTED, DRAWN).await?),
    };
    Ok(Page { view: View::Entities, title: "Entities", content })
}
