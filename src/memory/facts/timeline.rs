//! Which of a subject's values held when. It is worked out anew from every mention, in the order
//! they were said, so the order in which they arrived cannot matter.

use crate::model::{
    ports::Millis,
    records::memory::{Memory, Origin, Span, Status},
    sorting::sort_by_key,
};
use language::{
    claim::{HOME, Stance},
    rules::lies_in,
};

/// Sets the status and the validity of each of one subject's memories.
pub fn settle(memories: &mut [Memory]) {
    let mut mentions: Vec<_> = memories
        .iter()
        .enumerate()
        .flat_map(|(n, memory)| memory.mentions.0.iter().map(move |mention| (*mention, n)))
        .collect();
    sort_by_key(&mut mentions, |&(mention, n)| (mention, &memories[n].fingerprint));

    let mut state = State::default();
    for memory in memories.iter_mut() {
        memory.validity.0.clear();
    }
    for (mention, n) in mentions {
        state.hear(memories, n, mention.at);
    }
    for (n, memory) in memories.iter_mut().enumerate() {
        memory.status = match memory.status {
            // What consolidation or the user set aside stays so until it is said again.
            Status::Merged if state.holding.contains(&n) => Status::Merged,
            Status::Expired if memory.expires_at.is_none() || state.holding.contains(&n) => Status::Expired,
            Status::Rejected => Status::Rejected,
            _ if state.holding.contains(&n) => Status::Active,
            _ if state.doubted.contains(&n) => Status::Pending,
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
struct State {
    /// The memories that are true. They all agree with the first.
    holding: Vec<usize>,
    /// Those that contradict them but are not trusted enough to replace them.
    doubted: Vec<usize>,
}

impl State {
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
            memories[n].validity.0.push(Span { from: time, to: None });
        }
    }

    fn replace(&mut self, memories: &mut [Memory], time: Millis) {
        self.doubted.clear();
        for held in self.holding.drain(..) {
            if let Some(span) = memories[held].validity.0.last_mut() {
                span.to = Some(time);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;
    use {Origin::*, Stance::*, Status::*};

    struct Said(&'static str, Stance, Origin);

    /// The memories of a person's home, said one after the other, once they are settled.
    fn settled(said: &[Said]) -> Vec<Memory> {
        let memory = |(Said(value, stance, origin), n): (&Said, i64)| Memory {
            subject: HOME.to_owned(),
            value: Some(value.to_string()),
            stance: *stance,
            origin: *origin,
            ..samples::memory(n, value, 10 * n)
        };
        let mut memories: Vec<Memory> = said.iter().zip(1..).map(memory).collect();
        settle(&mut memories);
        memories
    }

    #[test]
    fn what_follows_a_value_decides_whether_it_holds() {
        for (next, expected) in [
            (Said("ghent", Sets, User), [Superseded, Active]),
            (Said("lisbon", Sets, Assistant), [Active, Active]),
            (Said("ghent", Doubts, User), [Active, Pending]),
            (Said("ghent", Sets, Assistant), [Active, Pending]),
            (Said("ghent", Sets, Tool), [Active, Pending]),
            (Said("lisbon", Ends, User), [Superseded, Active]),
            (Said("ghent", Ends, User), [Active, Superseded]),
            (Said("portugal", Sets, User), [Active, Active]),
        ] {
            let name = format!("{} {:?} {:?}", next.0, next.1, next.2);
            let memories = settled(&[Said("lisbon", Sets, User), next]);
            assert_eq!([memories[0].status, memories[1].status], expected, "{name}");
        }
    }

    #[test]
    fn a_third_word_settles_a_doubt() {
        for (last, expected) in [
            (Said("lisbon", Sets, User), [Active, Superseded, Active]),
            (Said("lisbon", Sets, Assistant), [Active, Pending, Active]),
            (Said("oslo", Sets, User), [Superseded, Superseded, Active]),
        ] {
            let memories = settled(&[Said("lisbon", Sets, User), Said("ghent", Doubts, User), last]);
            assert_eq!(Vec::from_iter(memories.iter().map(|memory| memory.status)), expected);
        }
    }

    #[test]
    fn each_value_holds_until_the_next_whatever_the_order_of_the_rows() {
        let mut memories = settled(&[Said("lisbon", Sets, User), Said("ghent", Sets, User), Said("oslo", Sets, User)]);
        for _ in 0..3 {
            memories.rotate_left(1);
            settle(&mut memories);
            let held = |at| Vec::from_iter(memories.iter().filter(|m| m.held_during(&(at..at + 1))).map(|m| m.id));
            assert_eq!([9, 10, 19, 20, 30, 999].map(held), [&[][..], &[1], &[1], &[2], &[3], &[3]]);
        }
    }
}
