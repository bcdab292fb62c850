//! How people speak of what is ahead, of what worked and of each other, and how they ask for those.
//!
//! All are phrases unless marked. A `*` stands for any letters, and an apostrophe may be left out.

use super::Unit;
use crate::table::table;

table! {
    /// For finding plans in a message, and what becomes of them.
    Plans {
        /// Something has to be done: "I need to".
        obligations: &'static str,
        /// The same, so plainly that it holds even beside a question: "remind me".
        reminders: &'static str,
        /// Several tasks follow.
        task_lists: &'static str,
        shopping: &'static str,
        packing: &'static str,
        /// A word for "list".
        list: &'static str,
        done: &'static str,
        /// Those of them whose date is that of the thing itself: "booked".
        arranged: &'static str,
        cancelled: &'static str,
        /// Beside a date, it is a new one.
        moved: &'static str,
        /// Takes back any of those three.
        not_yet: &'static str,
        /// Shows that a bare weekday is the last one.
        past: &'static str,
        /// List: how a verb in the past ends.
        past_endings: &'static str,
        /// Just before a weekday, or just after it, it makes that weekly.
        every: &'static str,
        every_after: &'static str,
        /// List of seven, from Monday: "Mondays".
        weekly: &'static str,
        birthdays: &'static str,
        /// One that ends in a space is the ending of a verb, and stays with that.
        and: &'static str,
        /// Before a number, or after it, it makes that an hour.
        before_hour: &'static str,
        after_hour: &'static str,
        /// The same, only without a space: "17u".
        hour_endings: &'static str,
        /// After the minutes that follow one of those marks and a space.
        after_minute: &'static str,
        /// Before an hour it takes half of one off, and after an hour it adds that.
        half_before: &'static str,
        half_after: &'static str,
        noon: &'static str,
        /// Beside an hour, it says which half of the day.
        before_noon: &'static str,
        after_noon: &'static str,
    }
}

table! {
    /// How somebody reports on advice that they tried.
    Reports {
        worked: &'static str,
        /// Says so only as a whole clause: "fixed".
        worked_alone: &'static str,
        failed: &'static str,
        /// A problem is back.
        again: &'static str,
    }
}

/// How somebody stands to the speaker. Two people of one name in different circles are two people.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Circle {
    Partner,
    Child,
    Parent,
    Sibling,
    Relative,
    Friend,
    Work,
    Pet,
    /// Each of these roles is a circle of its own.
    Other,
}

table! {
    /// How people and projects are introduced.
    Introductions {
        /// Single words. Those of one circle also name its members: "my colleagues".
        roles: &'static [(&'static str, Circle)],
        /// "My", "our", and the roles that have that in their ending.
        own: &'static str,
        /// Before a surname.
        titles: &'static str,
        /// May stand between a role and a name.
        is: &'static str,
        /// A name follows.
        called: &'static str,
        projects: &'static str,
    }
}

table! {
    /// How a prompt asks for a list or a story, which no search answers.
    Requests {
        /// What is ahead.
        agenda: &'static str,
        /// The same, if the prompt says nothing else: "coming up".
        agenda_alone: &'static str,
        /// What has yet to be done.
        tasks: &'static str,
        /// The same, if the prompt says nothing else: "to do".
        tasks_alone: &'static str,
        /// What happened, or was talked about.
        recap: &'static str,
        /// Where the last conversation stopped.
        resume: &'static str,
        /// All about the asker.
        profile: &'static str,
        /// All about somebody else.
        about: &'static str,
        /// All of a kind.
        members: &'static str,
        /// Something is not over yet.
        still: &'static str,
        /// Shows that the asker is meant, beyond the first person of `Messages`.
        asker: &'static str,
        /// Asks for instructions, whatever else it names.
        how_to: &'static str,
        /// Days that only such a request names so, as so many units from today: "my week".
        spans: &'static [(&'static str, Unit, i64)],
        /// Opens a question, for those who type no question mark.
        questions: &'static str,
        /// The same, of those that may stand anywhere in it.
        late_questions: &'static str,
        /// List: may stand in any of these requests without narrowing it. Stop words need not be listed.
        wording: &'static str,
    }
}
