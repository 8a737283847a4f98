//! Reading a text so that no number in it goes unchecked.

/// What joins the numbers of a list or a sum, as in "4, 6 and 9" or "25 + 12 (for 21) + 9".
const JOINTS: [&str; 6] = [", ", " and ", " or ", " + ", " (for ", ") + "];

pub struct Reader {
    rest: String,
}

impl Reader {
    pub fn new(text: &str) -> Self {
        let is_tidy = |line: &str| line.len() <= 80 && !line.contains('~');
        assert!(text.lines().all(is_tidy), "{text}");
        let rest = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { rest }
    }

    /// Reads `pattern` if it comes next, and gives the list of numbers that stands for each `#`.
    /// Words before it are skipped, but never a digit.
    pub fn maybe<const LISTS: usize>(&mut self, pattern: &str) -> Option<[Vec<u32>; LISTS]> {
        let first_digit = self.rest.find(|c: char| c.is_ascii_digit());
        let (lists, rest) = (0..=first_digit.unwrap_or(self.rest.len()))
            .find_map(|start| matched(&self.rest[start..], pattern))?;
        self.rest = rest.into();
        Some(lists.try_into().unwrap())
    }

    #[track_caller]
    pub fn read<const LISTS: usize>(&mut self, pattern: &str) -> [Vec<u32>; LISTS] {
        match self.maybe(pattern) {
            Some(lists) => lists,
            None => panic!("no {pattern:?} at the start of {:?}", self.rest),
        }
    }

    #[track_caller]
    pub fn expect<const LISTS: usize>(&mut self, pattern: &str, lists: [&[u32]; LISTS]) {
        assert_eq!(self.read::<LISTS>(pattern), lists, "{pattern}");
    }

    #[track_caller]
    pub fn finish(self) {
        let has_number = self.rest.contains(|c: char| c.is_ascii_digit());
        assert!(!has_number, "not checked: {}", self.rest);
    }
}

fn matched<'a>(text: &'a str, pattern: &str) -> Option<(Vec<Vec<u32>>, &'a str)> {
    let mut pieces = pattern.split('#');
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let mut lists = Vec::new();
    for piece in pieces {
        let (first, mut after) = number(rest)?;
        let mut list = vec![first];
        let next = |text: &'a str| {
            JOINTS
                .iter()
                .find_map(|joint| number(text.strip_prefix(joint)?))
        };
        while let Some((number, beyond)) = next(after) {
            list.push(number);
            after = beyond;
        }
        lists.push(list);
        rest = (after.strip_prefix(piece)).or(after.strip_prefix(&format!("){piece}")))?;
    }
    Some((lists, rest))
}

fn number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
