//! Damage to a snapshot, with its digest mended.

use jostle::Scalar;
use jostle::internal::{U32, blob};
use jostle_fuzz::Aligned;

use crate::game::Game;
use crate::script::Script;

/// Saves the world, and requires that to restore it changes nothing.
pub fn saved<S: Scalar>(game: &mut Game<'_, S>) -> Aligned {
    let (hash, mut bytes) = (game.world.hash(), vec![0; game.world.snapshot_size()]);
    let length = game.world.save(&mut bytes).unwrap();
    let snapshot = Aligned::new(&bytes[..length]);
    game.world.restore(&snapshot, &[game.level], &game.models).expect("a snapshot restores");
    assert_eq!(game.world.hash(), hash);
    snapshot
}

/// Restores a sound snapshot, and then the same with some of its words changed.
pub fn restore_damaged<S: Scalar>(game: &mut Game<'_, S>, sound: &[u8], mut damage: Script<'_>) {
    let (mut snapshot, length) = (sealed(Aligned::new(sound)), sound.len());
    assert!(*snapshot == *sound, "the fuzzer's digest is the runtime's");
    game.world.restore(sound, &[game.level], &game.models).expect("a snapshot restores");
    let hash = game.world.hash();

    while !damage.0.is_empty() {
        let word = &mut snapshot.0[usize::from(damage.short()) % (length / 4)];
        *word = U32::new(match damage.below(4) {
            0 => word.get() ^ 1 << damage.below(32),
            1 => word.get() & 0xffff | u32::from(damage.short()) << 16,
            2 => word.get() & !0xffff | u32::from(damage.short()),
            _ => damage.word(),
        });
    }
    let bytes = snapshot.0.get(2).map_or(0, |word| word.get() as usize);
    snapshot.0.resize(bytes.min(2 * length) / 4, U32::new(0));
    if game.world.restore(&sealed(snapshot), &[game.level], &game.models).is_err() {
        assert_eq!(game.world.hash(), hash, "a refused snapshot changes nothing");
    }
    game.handles.extend(game.world.movers());
    saved(game);
}

/// Writes the digest that `docs/format.md` describes.
fn sealed(mut snapshot: Aligned) -> Aligned {
    // A blob's checksum is the same digest, of all that follows four words of header.
    let digest =
        |words: Vec<U32>| U32::new(blob::checksum(&[vec![U32::new(0); 4], words].concat()));
    if let [_, _, _, stored, body @ ..] = &mut snapshot.0[..] {
        let (rows, rest) = body.as_chunks::<6>();
        let columns = (0..6).map(|column| digest(rows.iter().map(|row| row[column]).collect()));
        *stored = digest(columns.chain(rest.iter().copied()).collect());
    }
    snapshot
}
