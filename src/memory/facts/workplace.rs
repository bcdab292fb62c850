//! "I moved to Birchline": to a town, or to a firm? The rest of what the person said decides.

use crate::{
    Result,
    model::{ports::Millis, records::memory::Memory},
    store::Db,
};
use language::claim::{EMPLOYER, HOME, HOME_OR_EMPLOYER};
use std::collections::HashSet;

pub const SUBJECTS: [&str; 3] = [HOME, EMPLOYER, HOME_OR_EMPLOYER];

/// Gives each ambiguous one of a person's memories on these subjects its likelier subject.
pub fn resolve(memories: &mut [Memory]) {
    let [(homes, first_home), (employers, first_employer)] = [HOME, EMPLOYER].map(|subject| {
        let plain = || memories.iter().filter(|memory| !memory.ambiguous && memory.subject == subject);
        let values: HashSet<_> = plain().map(|memory| memory.value.clone()).collect();
        (values, plain().map(|memory| memory.first_seen).min())
    });
    for memory in memories.iter_mut().filter(|memory| memory.ambiguous) {
        let known = |first: Option<Millis>| first.is_some_and(|first| first <= memory.first_seen);
        let leans = memory.keys.split(' ').any(|key| key == EMPLOYER) || (known(first_employer) && !known(first_home));
        let employer = employers.contains(&memory.value) || (!homes.contains(&memory.value) && leans);
        memory.subject = if employer { EMPLOYER } else { HOME }.to_owned();
    }
}

/// As [`resolve`], for a memory that is new or has changed. It reads only the others that have a say, and gives those
/// whose subject is no longer right, `memory` among them, each with the right one.
pub(super) async fn misplaced(db: Db<'_>, memory: &Memory) -> Result<Vec<(Memory, String)>> {
    let mut open = vec![memory.clone()];
    if !memory.ambiguous {
        let next = db.first_place(memory, &memory.subject).await?.map_or(Millis::MAX, |next| next.first_seen);
        open = db.places_named(memory, memory.value.as_deref().as_slice()).await?;
        open.retain(|other| other.ambiguous && !(memory.first_seen..next).contains(&other.first_seen));
        if memory.first_seen < next {
            open.extend(db.ambiguous_places(memory, memory.first_seen..next).await?);
        }
    }
    if open.is_empty() {
        return Ok(Vec::new());
    }
    let values = Vec::from_iter(open.iter().filter_map(|memory| memory.value.as_deref()));
    let mut all = [open.clone(), db.places_named(memory, &values).await?, vec![memory.clone()]].concat();
    for subject in [HOME, EMPLOYER] {
        all.extend(db.first_place(memory, subject).await?);
    }
    resolve(&mut all);
    let resolved = open.into_iter().zip(all.into_iter().map(|memory| memory.subject));
    Ok(resolved.filter(|(memory, subject)| memory.subject != *subject).collect())
}

/// Makes final the subjects that were worked out with the help of `going`, which is about to be erased.
pub async fn pin(db: Db<'_>, going: &Memory) -> Result<()> {
    if going.ambiguous || !SUBJECTS.contains(&going.subject.as_str()) {
        return Ok(());
    }
    for memory in db.ambiguous_places(going, Millis::MIN..Millis::MAX).await? {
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
