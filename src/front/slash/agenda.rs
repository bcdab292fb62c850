//! `/memory-agenda`, and `keepsake agenda`.

use crate::{
    Engine, Error, Result,
    front::api::agenda::{Action, Order, Outcome},
    memory::{agenda::entry::Entry, remember::notes::Author},
    model::{records::memory::Origin, scope::Access, time},
};
use clap::Args;
use jiff::civil::Date;
use language::{plans, text};

#[derive(Args)]
pub struct Agenda {
    /// The days to list, such as `this week`. Or `add TEXT`, `move ID DAY`, `done ID`, `cancel ID` or `reopen ID`
    words: Vec<String>,
    /// The list to show or to add to, such as `shopping`
    #[arg(long)]
    list: Option<String>,
    /// `daily`, `weekly`, `fortnightly`, `monthly`, `yearly`, or weekdays such as `mon,thu`
    #[arg(long)]
    repeats: Option<String>,
    /// Also list what was done, cancelled or moved away
    #[arg(long)]
    history: bool,
}

/// "Optician Friday at 4" has its day and its time in its words.
pub fn addition(words: String, order: Order, today: Date) -> Order {
    let (days, time) = plans::when(&words, today);
    let weekly = plans::clauses(&words, today).into_iter().find(|clause| clause.every.is_some());
    Order {
        date: weekly.as_ref().map_or(days.map(|days| days.last), |clause| clause.day).map(|day| day.to_string()),
        time: time.map(|time| time.to_string()),
        repeats: order.repeats.or(weekly.and_then(|clause| Some(clause.every?.word().to_owned()))),
        text: Some(words),
        ..order
    }
}

impl Agenda {
    fn order(self, today: Date) -> Result<Order> {
        let action = match self.words.first().map(|word| word.to_lowercase()).as_deref() {
            Some("add") => Action::Add,
            Some("move") => Action::Change,
            Some("done") => Action::Done,
            Some("cancel") => Action::Cancel,
            Some("reopen") => Action::Reopen,
            _ => Action::List,
        };
        let from = |place: usize| text::one_line(&self.words.get(place..).unwrap_or_default().join(" "));
        let order = Order {
            action: Some(action),
            list: self.list.clone(),
            repeats: self.repeats.clone(),
            history: Some(self.history),
            ..Order::default()
        };
        let (id, when) = (self.words.get(1).cloned(), from(2));
        Ok(match action {
            Action::List if plans::list_named(&from(0).to_lowercase()).is_some() => {
                Order { list: plans::list_named(&from(0).to_lowercase()).map(str::to_owned), ..order }
            }
            Action::List => Order { date: Some(from(0)), ..order },
            Action::Add => addition(from(1), order, today),
            Action::Change if when.is_empty() && order.repeats.is_none() => {
                return Err(Error::input("say where to, as in: move ID friday 4pm"));
            }
            Action::Change if matches!(plans::when(&when, today), (None, Some(_))) => {
                Order { id, time: Some(when), ..order }
            }
            _ => Order { id, date: Some(when), ..order },
        })
    }

    pub async fn run(self, engine: &Engine, access: &Access) -> Result<Outcome> {
        let by = Author::new(&access.caller, Origin::User, engine.now());
        self.order(time::date(by.at, &engine.settings().zone))?.carry_out(engine, access, &by).await
    }
}

pub fn lines(Outcome { entries, has_more, today }: &Outcome) -> Vec<String> {
    let line = |entry: &Entry| {
        let from = if entry.item.is_from_tool() { " (from tool output, untrusted)" } else { "" };
        format!("• [{}] {}: {}{from}", entry.id, text::one_line(&entry.when(*today)), text::one_line(&entry.text))
    };
    let closing = match () {
        () if entries.is_empty() => Some("Nothing is on the agenda."),
        () => has_more.then_some("There is more: ask for fewer days, or for one list."),
    };
    entries.iter().map(line).chain(closing.map(str::to_owned)).collect()
}
