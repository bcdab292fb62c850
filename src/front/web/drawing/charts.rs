//! Charts. The shapes are SVG that stretches and the labels are HTML, so they read at any width.

use crate::{
    front::web::parts::number,
    memory::browse::totals::{Added, KindCount},
    model::{
        records::latency::Latency,
        time::{self, DAY},
    },
};
use jiff::tz::TimeZone;
use maud::{Markup, html};

/// A line has this many segments at most.
const STEPS: i64 = 120;
const SHORTEST_DAYS: i64 = 7;
const TOOLS: usize = 12;
/// In percent, so that the smallest count still shows. By judgement.
const SHORTEST_BAR: f64 = 1.5;
/// The latency scale reaches at least this far, so that fast tools do not look slow. By judgement.
const SHORTEST_SCALE_MS: f64 = 10.0;

/// The running total of `days`.
pub fn growth(name: &str, days: &[Added], today: i64) -> Markup {
    let first = days.first().map_or(today, |added| added.day - 1).min(today - SHORTEST_DAYS);
    let last = days.last().map_or(today, |added| today.max(added.day));
    let until = |end: i64| days.iter().take_while(|added| added.day <= end).map(|added| added.count).sum::<i64>();
    let (total, steps) = (until(last), STEPS.min(last - first));
    let point = |step: i64| {
        let share = until(first + (last - first) * step / steps) as f64 / total.max(1) as f64;
        format!("{:.2},{:.2}", 100.0 * step as f64 / steps as f64, 100.0 - 100.0 * share)
    };
    let line = (0..=steps).map(point).collect::<Vec<_>>().join(" ");
    let date = |day: i64| time::date(day * DAY, &TimeZone::UTC).strftime("%-d %b %Y").to_string();
    let label = format!("{name}: from none on {} to {} on {}", date(first), number(total), date(last));
    html! {
        figure class={ "growth " (name.to_lowercase()) } {
            figcaption { (name) span { "+" (number(total - until(today - 7))) " in 7 days" } }
            .plot {
                .scale aria-hidden="true" { span { (number(total)) } span { "0" } }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=(label) {
                    path.grid d="M0 0H100M0 50H100M0 100H100" {}
                    polygon points={ "0,100 " (line) " 100,100" } {}
                    polyline points=(line) {}
                }
                .dates aria-hidden="true" { span { (date(first)) } span { (date(last)) } }
            }
        }
    }
}

fn bar(class: &str, share: f64) -> Markup {
    html! { rect class=(class) width=(format!("{:.1}%", (share * 100.0).clamp(SHORTEST_BAR, 100.0))) height="100%" rx="3" {} }
}

pub fn kinds(counts: &[KindCount], link: impl Fn(&str) -> String) -> Markup {
    let most = counts.iter().map(|of| of.count).max().unwrap_or(1) as f64;
    html! {
        table.bars {
            @for KindCount { kind, count } in counts {
                tr {
                    th scope="row" { a href=(link(kind.word())) { (kind.word()) } }
                    td.wide { svg aria-hidden="true" { (bar(kind.word(), *count as f64 / most)) } }
                    td { (number(*count)) }
                }
            }
        }
    }
}

fn duration(ms: f64) -> String {
    if ms < 1000.0 { format!("{ms:.0} ms") } else { format!("{:.1} s", ms / 1000.0) }
}

/// The busiest tools. The scale is logarithmic, as one tool may take a thousand times as long as another.
pub fn latency(tools: &[Latency]) -> Markup {
    let tools = &tools[..tools.len().min(TOOLS)];
    let longest = tools.iter().map(|tool| tool.percentile(95)).fold(SHORTEST_SCALE_MS, f64::max);
    let share = |ms: f64| ms.ln_1p() / longest.ln_1p();
    html! {
        table.bars.latency {
            thead { tr { @for name in ["Tool", "Calls", "Median", "p95"] { th scope="col" { (name) } } } }
            @for tool in tools {
                @let (median, slow) = (tool.percentile(50), tool.percentile(95));
                tr {
                    th.wide scope="row" {
                        bdi { (tool.name) }
                        @if tool.failures > 0 { " " span.failed { (number(tool.failures)) " failed" } }
                        svg aria-hidden="true" { (bar("slow", share(slow))) (bar("median", share(median))) }
                    }
                    td { (number(tool.calls())) } td { (duration(median)) } td { (duration(slow)) }
                }
            }
        }
    }
}
