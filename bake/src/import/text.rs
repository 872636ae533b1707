//! Text as people save it: any line ends, byte-order marks, UTF-8, UTF-16 or Latin-1.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use glam::DVec3;

use super::limits;
use crate::error::{Result, refuse};

/// Bytes read at a time. Text STL takes 250 bytes a triangle, so files are not held whole.
const CHUNK: usize = 1 << 16;
const LARGE_FILE: u64 = 16 << 20;

/// One line, without its line end.
pub struct Line<'a> {
    pub text: &'a [u8],
    /// False for a last line that has no line end, as in a file that was cut off.
    pub ended: bool,
}

/// Calls `visit` with each line of a file, and adds the line's number to any error.
pub fn for_each_line(path: &Path, mut visit: impl FnMut(Line<'_>) -> Result<()>) -> Result<()> {
    let mut file = open(path)?;
    let (mut buffer, mut number, mut after_return) = (Vec::new(), 1, false);
    loop {
        let searched = buffer.len();
        limits::check(searched, limits::LINE_BYTES, "bytes in a line")
            .map_err(|error| error.on_line(number))?;
        if file.by_ref().take(CHUNK as u64).read_to_end(&mut buffer)? == 0 {
            // DOS tools end a file with Ctrl-Z.
            return match buffer.strip_suffix(b"\x1a").unwrap_or(&buffer) {
                [] => Ok(()),
                text => visit(Line { text, ended: false }).map_err(|error| {
                    error.within("in the last line, which may be cut off").on_line(number)
                }),
            };
        }
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', &buffer[searched..]) {
            let end = searched + end;
            if !(after_return && start == end && buffer[end] == b'\n') {
                visit(Line { text: &buffer[start..end], ended: true })
                    .map_err(|error| error.on_line(number))?;
                number += 1;
            }
            (start, after_return) = (end + 1, buffer[end] == b'\r');
        }
        buffer.drain(..start);
    }
}

/// Shows a large file's lines to `count`, which refuses it if it is over a limit. Counting is many
/// times quicker than reading, which finds the same in a small file soon enough.
pub fn count_lines_ahead(path: &Path, mut count: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    if path.metadata()?.len() < LARGE_FILE {
        return Ok(());
    }
    for_each_line(path, |line| count(line.text))
}

/// Refuses a file that holds `word` too often, in either letter case. This is quicker still.
pub fn count_word_ahead(path: &Path, limit: usize, what: &str, word: &str) -> Result<()> {
    if path.metadata()?.len() < (limit * word.len()) as u64 {
        return Ok(());
    }
    let (mut file, mut chunk, mut sum) = (open(path)?, Vec::new(), 0);
    while file.by_ref().take(CHUNK as u64).read_to_end(&mut chunk)? > 0 {
        chunk.make_ascii_lowercase();
        sum += memchr::memmem::find_iter(&chunk, word).count();
        limits::check(sum, limit, what)?;
        chunk.drain(..chunk.len().saturating_sub(word.len() - 1));
    }
    Ok(())
}

/// The file's bytes after any byte-order mark, with UTF-16 turned into UTF-8.
fn open(path: &Path) -> Result<Box<dyn Read>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(4).read_to_end(&mut bytes)?;
    if utf16_order(&bytes).is_some() {
        file.read_to_end(&mut bytes)?;
        return Ok(Box::new(Cursor::new(decode(&bytes).into_owned())));
    }
    Ok(Box::new(Cursor::new(without_mark(&bytes).to_vec()).chain(file)))
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// How to read UTF-16, if `bytes` start with its mark or with two ASCII letters in it.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// A whole file as text.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let Some(order) = utf16_order(bytes) else { return name(without_mark(bytes)) };
    let units = bytes.as_chunks().0.iter().map(|&pair| order(pair));
    let letters = char::decode_utf16(units.skip_while(|&unit| unit == 0xfeff));
    letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// UTF-8 if it is valid, and otherwise Latin-1 as Windows extends it (code page 1252).
pub fn name(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let letter = |&byte: &u8| {
        let extended = matches!(byte, 0x80..0xa0).then(|| usize::from(byte - 0x80));
        extended.and_then(|index| FROM_0X80.chars().nth(index)).unwrap_or(char::from(byte))
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(letter).collect(), Cow::Borrowed)
}

/// The runs of `text` between spaces and tabs.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The start of a word, quoted for a message.
pub fn quote(word: &[u8]) -> String {
    format!("{:?}", name(&word[..word.len().min(40)]))
}

/// A finite number.
pub fn number(word: &[u8]) -> Result<f64> {
    let parse = |text: &str| text.parse::<f64>().ok();
    match str::from_utf8(word).ok().and_then(parse) {
        Some(number) if number.is_finite() => Ok(number),
        Some(_) => refuse!("the number {} is not finite", quote(word)),
        // How Microsoft's C library prints them: 1.#INF, 1.#QNAN, -nan(ind).
        None if word.windows(2).any(|pair| pair == b".#") || word.ends_with(b")") => {
            refuse!("the number {} is not finite", quote(word))
        }
        None if parse(&name(word).replace('.', "").replacen(',', ".", 1)).is_some()
            && word.contains(&b',') =>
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
pub fn point<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Result<DVec3> {
    let mut point = DVec3::ZERO;
    for axis in 0..3 {
        let Some(word) = words.next() else {
            refuse!("a point has {axis} of its 3 coordinates: is the file cut off?");
        };
        point[axis] = number(word)?;
    }
    Ok(point)
}
