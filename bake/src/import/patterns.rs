//! Name patterns: `*` stands for any text and `?` for one character, in any letter case.

use wildmatch::WildMatch;

pub struct Patterns(Vec<WildMatch>);

impl Patterns {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(patterns.into_iter().map(|p| WildMatch::new_case_insensitive(p.as_ref())).collect())
    }

    pub fn matches(&self, name: &str) -> bool {
        self.closeness(name).is_some()
    }

    /// How many characters the closest matching pattern spells out.
    fn closeness(&self, name: &str) -> Option<usize> {
        let spelled = |p: &WildMatch| p.pattern_chars().iter().filter(|&&c| c != '*').count();
        let matching =
            self.0.iter().filter(|p| p.matches(name) || p.matches(without_copy_number(name)));
        matching.map(spelled).max()
    }
}

/// Entries of the project file, found by their own names or by their patterns.
pub struct Lookup<'a, T>(Vec<(&'a str, Patterns, &'a T)>);

impl<'a, T> Lookup<'a, T> {
    pub fn new(
        entries: impl IntoIterator<Item = (&'a String, &'a T)>,
        patterns: impl Fn(&T) -> &[String],
    ) -> Self {
        let entry =
            |(name, entry): (&'a String, _)| (name.as_str(), Patterns::new(patterns(entry)), entry);
        Self(entries.into_iter().map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entry of that name, or else the one whose pattern spells out most of it.
    pub fn find(&self, name: &str) -> Option<&'a T> {
        self.closest(name).map(|(_, entry)| entry)
    }

    /// Whether a name has an entry, other than by a pattern such as `*` that takes in every name.
    pub fn singles_out(&self, name: &str) -> bool {
        self.closest(name).is_some_and(|(closeness, _)| closeness > 0)
    }

    fn closest(&self, name: &str) -> Option<(usize, &'a T)> {
        let closeness = |own: &str, patterns: &Patterns| match own {
            _ if own == name => Some(usize::MAX),
            _ if own.eq_ignore_ascii_case(without_copy_number(name)) => Some(usize::MAX - 1),
            _ => patterns.closeness(name),
        };
        let found = self.0.iter().filter_map(|(own, p, entry)| Some((closeness(own, p)?, *entry)));
        found.rev().max_by_key(|&(closeness, _)| closeness)
    }
}

/// Blender names a copy of `wall` `wall.001`.
pub fn without_copy_number(name: &str) -> &str {
    without_number(name, '.').unwrap_or(name)
}

/// What comes before a final `separator` and digits.
pub fn without_number(name: &str, separator: char) -> Option<&str> {
    let (stem, digits) = name.rsplit_once(separator)?;
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())).then_some(stem)
}
