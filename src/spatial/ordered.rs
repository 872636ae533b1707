//! Putting what a search finds in order, with no room to hold it all.

/// How many are put in order by one run of the search. A mover seldom finds more.
const BATCH: usize = 16;

/// Gives `each` the distinct keys that a search finds, lowest first. The order in which an index finds
/// things depends on the box that it is asked about, or on its history, and no result may.
pub fn in_order(search: impl Fn(&mut dyn FnMut(u32)), mut each: impl FnMut(u32)) {
    let mut least = 0;
    loop {
        let (mut batch, mut count) = ([u32::MAX; BATCH], 0);
        search(&mut |mut key| {
            if key >= least {
                count += 1;
                for kept in batch.iter_mut().take(count) {
                    (*kept, key) = (key.min(*kept), key.max(*kept));
                }
            }
        });
        batch.iter().take(count).for_each(|&key| each(key));
        match batch[BATCH - 1].checked_add(1) {
            Some(next) if count > BATCH => least = next,
            _ => return,
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    #[test]
    fn any_number_of_keys_come_once_each_and_in_order() {
        for count in 0..70 {
            let mut keys: Vec<u32> = (0..count).map(|index| 3 * index).collect();
            let (expected, mut found) = (keys.clone(), Vec::new());
            fastrand::Rng::with_seed(count.into()).shuffle(&mut keys);
            super::in_order(|offer| keys.iter().for_each(|&key| offer(key)), |key| found.push(key));
            assert_eq!(found, expected);
        }
    }
}
