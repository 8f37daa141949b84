//! Sorting for code that the page carries. The standard sort adds kilobytes for each type that it is used with.

/// A stable binary insertion sort, quick enough for the thousands of items that a design can hold.
pub fn sorted_by<T, K: PartialOrd>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut sorted: Vec<T> = Vec::new();
    for item in items {
        let own = key(&item);
        sorted.insert(sorted.partition_point(|other| key(other) <= own), item);
    }
    sorted
}

pub fn sort<T: PartialOrd>(items: &mut Vec<T>) {
    for item in std::mem::take(items) {
        items.insert(items.partition_point(|other| *other <= item), item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorts_and_keeps_ties_in_order() {
        assert_eq!(sorted_by(["bb", "c", "aa", "a"], |word| word.len()), ["c", "a", "bb", "aa"]);
        let mut numbers = vec![3, 1, 2, 1];
        sort(&mut numbers);
        assert_eq!(numbers, [1, 1, 2, 3]);
    }
}
