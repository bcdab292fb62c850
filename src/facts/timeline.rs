//! Which of a subject's values held when. It is worked out anew from every mention, in the order
//! they were said, so the order in which they arrived cannot matter.

use crate::{
    extract::{
        claim::{HOME, Stance},
        rules::lies_in,
    },
    ports::Millis,
    store::memories::{Memory, Origin, Status},
};

/// Sets the status and the validity of each of one subject's memories.
pub fn settle(memories: &mut [Memory]) {
    let mut mentions: Vec<_> = memories
        .iter()
        .enumerate()
        .flat_map(|(n, memory)| memory.mentions.0.iter().map(move |mention| (*mention, n)))
        .collect();
    mentions.sort_by_key(|&(mention, n)| (mention, &memories[n].fingerprint));

    let mut line = Line::default();
    for memory in memories.iter_mut() {
        memory.validity.0.clear();
    }
    for ((time, _), n) in mentions {
        line.hear(memories, n, time);
    }
    for (n, memory) in memories.iter_mut().enumerate() {
        memory.status = match memory.status {
            // What consolidation or the user set aside stays so until it is said again.
            Status::Merged if line.holding.contains(&n) => Status::Merged,
            Status::Expired | Status::Rejected => memory.status,
            _ if line.holding.contains(&n) => Status::Active,
            _ if line.doubted.contains(&n) => Status::Pending,
            _ => Status::Superseded,
        };
    }
}

/// Whether `wide` gives as a home the country that `narrow` lies in.
fn surrounds(wide: &Memory, narrow: &Memory) -> bool {
    let places = narrow.value.as_ref().zip(wide.value.as_ref());
    wide.subject.ends_with(HOME) && places.is_some_and(|(place, country)| lies_in(place, country))
}

/// The state of a subject at one moment.
#[derive(Default)]
struct Line {
    /// The memories that are true. They all agree with the first.
    holding: Vec<usize>,
    /// Those that contradict them without the standing to replace them.
    doubted: Vec<usize>,
}

impl Line {
    fn hear(&mut self, memories: &mut [Memory], n: usize, time: Millis) {
        let (new, held) = (&memories[n], self.holding.first().map(|&first| &memories[first]));
        if new.status == Status::Rejected {
            return;
        }
        let trust = self.holding.iter().map(|&held| memories[held].origin).max().unwrap_or(Origin::Tool);
        let ends = |memory: &Memory| memory.stance == Stance::Ends;
        match held {
            Some(held) if held.value == new.value && ends(held) == ends(new) => {
                // Saying it again answers the doubts, if it comes from a source as good as theirs.
                let firm = |doubt: &usize| new.stance != Stance::Doubts && memories[*doubt].origin <= new.origin;
                self.doubted.retain(|doubt| !firm(doubt));
            }
            // "I live in Portugal" does not take anyone out of Lisbon.
            Some(held) if !ends(held) && !ends(new) && surrounds(new, held) => {}
            // The end of a value that had been replaced anyway.
            Some(held) if ends(new) && held.value != new.value && !surrounds(new, held) => return,
            // Nothing holds once its value has ended, so anything may follow.
            Some(held) if ends(held) && held.value != new.value => self.replace(memories, time),
            Some(_) if new.stance == Stance::Doubts || new.origin < trust => {
                self.doubted.retain(|&doubt| doubt != n);
                return self.doubted.push(n);
            }
            _ => self.replace(memories, time),
        }
        if !self.holding.contains(&n) {
            self.holding.push(n);
            memories[n].validity.0.push((time, None));
        }
    }

    fn replace(&mut self, memories: &mut [Memory], time: Millis) {
        self.doubted.clear();
        for held in self.holding.drain(..) {
            if let Some((_, end)) = memories[held].validity.0.last_mut() {
                *end = Some(time);
            }
        }
    }
}
