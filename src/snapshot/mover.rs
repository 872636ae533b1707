//! A mover as rows of three words, which the writer and the reader of snapshots share.

use bytemuck::{Pod, Zeroable};

use super::fields::{MOTIONS, code_of, halves, pair, point, words};
use super::record::upright;
use crate::Handle;
use crate::math::{Point, Up, Vec3};
use crate::movement::{Contacts, MoveFlags, MoveState, PackedNormal, StoredContact};
use crate::scene::{LastStep, Mover, StoredSettings};

pub type Row = [u32; 3];
/// Its shape, and all that one move leaves for the next or for the game to read.
pub type BodyRows = [Row; 13];
pub type SettingsRows = [Row; 3];

pub fn encode_body(mover: &Mover) -> BodyRows {
    let (MoveState { centre, velocity, carried, contacts }, last, size) =
        (&mover.state, &mover.last, mover.size);
    let up = mover.up.0.map(i16::cast_unsigned);
    [
        words(*centre),
        words(Point::new(size.disc_radius, size.half_height, size.convex_radius)),
        words(*velocity),
        words(*carried),
        encode_contact(&contacts.ground),
        encode_contact(&contacts.wall),
        encode_contact(&contacts.ceiling),
        [contacts.flags.bits().into(), pair(up.x, up.y), up.z.into()],
        words(last.moved),
        words(last.carry),
        words(last.velocity),
        words(last.ground_velocity),
        words(last.rebound),
    ]
}

/// A mover with no settings. Nothing in it has been checked.
pub fn decode_body(rows: &BodyRows) -> Mover {
    let [centre, size, velocity, carried, ground, wall, ceiling, [flags, up_xy, up_z], last @ ..] =
        rows;
    let contacts = Contacts {
        ground: decode_contact(ground),
        wall: decode_contact(wall),
        ceiling: decode_contact(ceiling),
        flags: MoveFlags::from_bits_truncate(*flags as u8),
    };
    let [moved, carry, before, ground_velocity, rebound] = last.map(point);
    Mover {
        state: MoveState {
            centre: point(*centre),
            velocity: point(*velocity),
            carried: point(*carried),
            contacts,
        },
        size: upright(point(*size)),
        up: Up(short_vector(*up_xy, *up_z)),
        last: LastStep { moved, carry, velocity: before, ground_velocity, rebound },
        ..Mover::EMPTY
    }
}

fn encode_contact(contact: &StoredContact) -> Row {
    let normal = contact.normal.0.map(i16::cast_unsigned);
    [contact.owner.to_bits(), pair(normal.x, normal.y), pair(normal.z, contact.material)]
}

fn decode_contact(&[owner, xy, last]: &Row) -> StoredContact {
    StoredContact {
        owner: Handle::from_bits(owner),
        normal: PackedNormal(short_vector(xy, last)),
        material: halves(last)[1],
    }
}

/// The vector in both halves of one word and the low half of another.
fn short_vector(xy: u32, z: u32) -> Vec3<i16> {
    let [x, y] = halves(xy);
    Vec3::new(x, y, z as u16).map(u16::cast_signed)
}

pub fn encode_settings(settings: &StoredSettings) -> SettingsRows {
    [
        [settings.gravity as u32, settings.mass as u32, settings.user],
        [
            settings.ignore,
            pair(settings.layer, settings.mask),
            pair(settings.skin, settings.step_height),
        ],
        [
            pair(settings.snap, settings.slope_limit),
            pair(settings.bounce, settings.friction),
            pair(settings.flags, code_of(&MOTIONS, settings.motion).into()),
        ],
    ]
}

/// The settings, if they are in range.
pub fn decode_settings(rows: &SettingsRows) -> Option<StoredSettings> {
    let &[[gravity, mass, user], [ignore, layers, lengths], last] = rows;
    let ([layer, mask], [skin, step_height]) = (halves(layers), halves(lengths));
    let [[snap, slope_limit], [bounce, friction], [flags, motion]] = last.map(halves);
    StoredSettings {
        gravity: gravity as i32,
        mass: mass as i32,
        user,
        ignore,
        layer,
        mask,
        skin,
        step_height,
        snap,
        slope_limit,
        bounce,
        friction,
        cos_slope: 0,
        flags,
        motion: *MOTIONS.get(usize::from(motion))?,
    }
    .checked()
}

/// All that a snapshot holds of a mover's slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MoverRows {
    pub body: BodyRows,
    /// The set of those that it touches or bumped, and the user value and generation of a removed mover.
    pub meetings: Row,
    /// Only the bits in which they differ from those of the last live mover before it.
    pub settings: SettingsRows,
}

/// The bits in which two movers' settings differ, or the second's from the first's and those.
pub fn differences(a: &SettingsRows, b: &SettingsRows) -> SettingsRows {
    core::array::from_fn(|row| core::array::from_fn(|word| a[row][word] ^ b[row][word]))
}
