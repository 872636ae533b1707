//! Text as people save it: its encoding, its lines and its numbers.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use glam::DVec3;

use crate::error::{Result, refuse};

/// One line, without its line end.
pub struct Line<'a> {
    pub text: &'a str,
    /// False for a last line that has no line end, as in a file that was cut off.
    pub ended: bool,
}

/// A whole file as text, without any Ctrl-Z that a DOS tool ended it with.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and a model's many numbers tell it nothing.
    for word in bytes.split_inclusive(|&byte| byte <= b'"').filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Calls `visit` with each line of a text, and adds the line's number to any error.
pub fn for_each_line<'a>(
    mut text: &'a str,
    mut visit: impl FnMut(Line<'a>) -> Result<()>,
) -> Result<()> {
    let mut number = 1;
    while let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        let (line, rest) = text.split_at(end);
        visit(Line { text: line, ended: true }).map_err(|error| error.on_line(number))?;
        (text, number) = (rest.strip_prefix("\r\n").unwrap_or(&rest[1..]), number + 1);
    }
    if text.is_empty() {
        return Ok(());
    }
    visit(Line { text, ended: false })
        .map_err(|error| error.within("in the last line, which may be cut off").on_line(number))
}

/// The start of a word, quoted for a message.
pub fn quote(word: &str) -> String {
    format!("{:?}", &word[..word.floor_char_boundary(40)])
}

/// A finite number.
pub fn number(word: &str) -> Result<f64> {
    let parse = |text: &str| text.parse::<f64>().ok();
    match parse(word) {
        Some(number) if number.is_finite() => Ok(number),
        Some(_) => refuse!("the number {} is not finite", quote(word)),
        // How Microsoft's C library prints them: 1.#INF, 1.#QNAN, -nan(ind).
        None if word.contains(".#") || word.ends_with(')') => {
            refuse!("the number {} is not finite", quote(word))
        }
        None if parse(&word.replace('.', "").replacen(',', ".", 1)).is_some()
            && word.contains(',') =>
        {
            refuse!("{} has a decimal comma: export again with decimal points", quote(word))
        }
        None => refuse!("{} is not a number", quote(word)),
    }
}

/// Whether a comma stands between two digits.
pub fn has_decimal_comma(text: &[u8]) -> bool {
    text.windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// The next three words as a point.
pub fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    let mut point = DVec3::ZERO;
    for axis in 0..3 {
        let Some(word) = words.next() else {
            refuse!("a point has {axis} of its 3 coordinates: is the file cut off?");
        };
        point[axis] = number(word)?;
    }
    Ok(point)
}
