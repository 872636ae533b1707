//! What the fuzzers share: the settings that `run` gives them, and aligned blobs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jostle::internal::{U32, blob};

/// The name of the target, since one program serves several.
pub static TARGET: LazyLock<String> = LazyLock::new(|| setting("JOSTLE_FUZZ_TARGET"));
/// A folder with sound blobs and sources, in which a target may also write.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| setting("JOSTLE_FUZZ_FOLDER").into());
/// A sound level, and then three sound models, of which the last is skinned.
pub static BLOBS: LazyLock<[Aligned; 4]> = LazyLock::new(|| {
    ["room", "crate", "bench", "arm"]
        .map(|name| Aligned::read(&FOLDER.join(format!("{name}.blob"))))
});

/// What release 0.1 stored.
pub static FORMAT_1: LazyLock<SavedGame> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ffi-tests/releases/0.1");
    let [room, arm, f32_snapshot, fixed_snapshot] =
        ["room.blob", "arm.blob", "f32.snapshot", "fixed.snapshot"]
            .map(|name| Aligned::read(&folder.join(name)));
    SavedGame { room, arm, f32_snapshot, fixed_snapshot }
});

/// A snapshot in each number type, and the level and the model that they refer to.
pub struct SavedGame {
    pub room: Aligned,
    pub arm: Aligned,
    pub f32_snapshot: Aligned,
    pub fixed_snapshot: Aligned,
}

fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: start this with fuzz/run"))
}

/// A blob or a snapshot, in whole words.
pub struct Aligned(pub Vec<U32>);

impl Aligned {
    /// A copy of the whole words among some bytes.
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&word| U32::new(u32::from_le_bytes(word))).collect())
    }

    fn read(path: &Path) -> Self {
        Self::new(&std::fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}")))
    }

    /// Puts a blob's checksum right, so that damage reaches the checks behind it.
    #[must_use]
    pub fn mended(mut self) -> Self {
        let length = self.0.get(2).map(|bytes| bytes.get() as usize / 4);
        if let Some(whole @ [_, _, _, _, ..]) = length.and_then(|words| self.0.get_mut(..words)) {
            whole[3] = U32::new(blob::checksum(whole));
        }
        self
    }
}

impl std::ops::Deref for Aligned {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}
