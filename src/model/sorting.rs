//! A stable sort that is compiled once. Each use of the standard one adds about 5 KB to the wasm, which only the hot
//! paths of ranking are worth.

use std::cmp::Ordering;

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Follows each cycle of the order, and marks a place as done by making it its own source.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_sort_does() {
        for digits in 0..4u32.pow(6) {
            let mut ours: Vec<(u32, u32)> = (0..6).map(|place| (digits >> (2 * place) & 3, place)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut ours, |item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
