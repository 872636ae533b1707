//! The fuzzer's bytes, read as a game's choices. Most are ordinary, and some are at the limits.

use jostle::model::Form;
use jostle::{Flags, Motion, Quat, Scalar, Settings, Shape, Vec3};

const LIMITS: [f64; 12] =
    [0.0, 2e-5, 0.001, 0.002, 0.25, 15.0, 128.0, 256.0, 1024.0, 2000.0, 16_000.0, 32_767.0];

/// What is left of the bytes. Past their end, every choice is the first.
pub struct Script<'a>(pub &'a [u8]);

impl Script<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn short(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn word(&mut self) -> u32 {
        u32::from(self.short()) | u32::from(self.short()) << 16
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Mostly from 0 to `usual`.
    pub fn amount(&mut self, usual: f64) -> f64 {
        match self.byte() {
            byte @ ..240 => f64::from(byte + 1) / 240.0 * usual,
            240..248 => self.pick(&LIMITS),
            _ => f64::from(self.short()) / f64::from(2 << self.below(16)),
        }
    }

    pub fn size<S: Scalar>(&mut self, usual: f64) -> S {
        S::from_f64(self.amount(usual).min(32_767.0))
    }

    /// Mostly within ±`usual`, and often along an axis.
    pub fn vector<S: Scalar>(&mut self, usual: f64) -> Vec3<S> {
        let signs = self.byte();
        let sign = |axis: usize| [1.0, -1.0, -1.0, 0.0][usize::from(signs >> (2 * axis) & 3)];
        [0, 1, 2].map(|axis| S::from_f64(sign(axis) * self.amount(usual).min(32_767.0))).into()
    }

    pub fn rotation<S: Scalar>(&mut self) -> Quat<S> {
        let (Vec3 { x, y, z }, w) = (self.vector(1.0), self.size(1.0));
        Quat { x, y, z, w }
    }

    pub fn shape<S: Scalar>(&mut self) -> Shape<S> {
        let radius = self.size(0.6);
        match self.below(3) {
            0 => Shape::Sphere { radius },
            1 => Shape::Capsule { radius, height: self.size(4.0) },
            _ => Shape::Cylinder { radius, height: self.size(2.0) },
        }
    }

    pub fn form(&mut self) -> Form {
        self.pick(&[Form::Hulls, Form::Spheres, Form::Triangles])
    }

    /// Changes one of them.
    pub fn meddle<S: Scalar>(&mut self, settings: &mut Settings<S>) {
        use Motion::{Bounce, Slide, Stop, Walk};
        match self.below(11) {
            0 | 1 => settings.motion = self.pick(&[Walk, Slide, Stop, Bounce]),
            2 => settings.flags = Flags::from_bits_truncate(self.short().into()),
            3 => (settings.layer, settings.mask) = (self.short(), self.short()),
            4 => settings.gravity = self.vector(30.0).y,
            5 => settings.mass = self.size(10.0),
            6 => settings.skin = self.size(0.05),
            7 => (settings.step_height, settings.snap) = (self.size(1.0), self.size(1.0)),
            8 => settings.slope_limit = self.size(85.0),
            9 => settings.friction = self.size(2.0),
            _ => settings.bounce = self.size(1.0),
        }
    }
}
