//! "I moved to Birchline": to a town, or to a firm? The rest of what the person said decides.

use crate::{Result, model::records::memory::Memory, store::Db};
use language::claim::{EMPLOYER, HOME, HOME_OR_EMPLOYER};

pub const SUBJECTS: [&str; 3] = [HOME, EMPLOYER, HOME_OR_EMPLOYER];

/// Gives each ambiguous one of a person's memories on these subjects its likelier subject.
pub fn resolve(memories: &mut [Memory]) {
    let plain: Vec<Memory> = memories.iter().filter(|memory| !memory.ambiguous).cloned().collect();
    for memory in memories.iter_mut().filter(|memory| memory.ambiguous) {
        let on = |subject: &'static str| plain.iter().filter(move |other| other.subject == subject);
        let named = |subject| on(subject).any(|other| other.value == memory.value);
        let known = |subject| on(subject).any(|other| other.first_seen <= memory.first_seen);
        let leans = memory.keys.split(' ').any(|key| key == EMPLOYER);
        let employer = named(EMPLOYER) || (!named(HOME) && (leans || (known(EMPLOYER) && !known(HOME))));
        memory.subject = if employer { EMPLOYER } else { HOME }.to_owned();
    }
}

/// Makes final the subjects that were worked out with the help of `going`, which is about to be erased.
pub async fn pin(db: Db<'_>, going: &Memory) -> Result<()> {
    if going.ambiguous || !SUBJECTS.contains(&going.subject.as_str()) {
        return Ok(());
    }
    for memory in db.memories_on(going.scope, &going.about, &SUBJECTS).await?.into_iter().filter(|m| m.ambiguous) {
        db.save_memory(&Memory { ambiguous: false, ..memory }).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;

    #[test]
    fn an_ambiguous_move_takes_the_subject_that_the_rest_points_to() {
        let fact = |subject: &str, value: &str| Memory {
            subject: subject.to_owned(),
            value: Some(value.to_owned()),
            ambiguous: subject == HOME_OR_EMPLOYER,
            ..samples::memory(1, value, 0)
        };
        for (known, expected) in [
            (vec![], HOME),
            (vec![fact(EMPLOYER, "alder")], EMPLOYER),
            (vec![fact(HOME, "porto")], HOME),
            (vec![fact(EMPLOYER, "alder"), fact(HOME, "porto")], HOME),
            (vec![fact(EMPLOYER, "birchline"), fact(HOME, "porto")], EMPLOYER),
        ] {
            let mut memories = [vec![fact(HOME_OR_EMPLOYER, "birchline")], known].concat();
            resolve(&mut memories);
            assert_eq!(memories[0].subject, expected, "{:?}", &memories[1..]);
        }
    }
}
