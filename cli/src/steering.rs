//! Input like a game's: each character curves, changes its speed and jumps, so that its velocity
//! differs in every step. Every choice is made in integers, as `ffi-tests/crowd/steering.c` makes it.

use crate::random::Random;

/// The upward speed that a jump gives, in m/s.
pub const JUMP_SPEED: f64 = 4.0;

/// One, in the units of speeds and sines.
const ONE: i64 = 1 << 16;
/// A whole turn, in the units of headings.
const TURN: i64 = 1 << 16;
/// The most that a heading changes in one step, which is 3 radians a second.
const MAX_TURN_RATE: i64 = 521;
/// The steps between two turn rates, in one swing of the speed, and between two jumps.
const TURN_STEPS: i64 = 45;
const SWING_STEPS: i64 = 240;
const JUMP_STEPS: i64 = 300;
/// The runtime refuses a velocity that is greater than this along an axis.
const MAX_SPEED: i64 = 2000 * ONE;

/// What one character is asked to do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Its velocity along X and Z, in m/s.
    pub velocity: [f64; 2],
    /// Whether it jumps, if it is on the ground.
    pub jump: bool,
}

/// Seeded input for a crowd.
pub struct Steering {
    random: Random,
    speed: i64,
    courses: Vec<Course>,
    step: i64,
}

/// One character's heading, and how far ahead of the others it is in its swing and its jumps.
struct Course {
    heading: i64,
    turn_rate: i64,
    swing_phase: i64,
    jump_phase: i64,
}

impl Steering {
    /// For that many characters, whose speeds swing between 0.6 and 1.2 times `speed`.
    pub fn new(movers: usize, seed: u32, speed: f64) -> Self {
        let mut random = Random(!seed);
        let course = |_| Course {
            heading: random.between(0, TURN - 1),
            turn_rate: 0,
            swing_phase: random.between(0, SWING_STEPS - 1),
            jump_phase: random.between(0, JUMP_STEPS - 1),
        };
        let courses = (0..movers).map(course).collect();
        Self { random, speed: (speed * ONE as f64).round() as i64, courses, step: 0 }
    }

    /// Each character's input for the next step.
    pub fn next_step(&mut self) -> Vec<Input> {
        let step = self.step;
        self.step += 1;
        let input = |course: &mut Course| {
            if step % TURN_STEPS == 0 {
                course.turn_rate = self.random.between(-MAX_TURN_RATE, MAX_TURN_RATE);
            }
            course.heading = (course.heading + course.turn_rate + TURN) % TURN;
            let half = SWING_STEPS / 2;
            let swing = ((step + course.swing_phase) % SWING_STEPS - half).abs();
            let speed = self.speed * 3 * (half + swing) / (5 * half);
            let component = |angle| (speed * sine(angle) / ONE).clamp(-MAX_SPEED, MAX_SPEED);
            let velocity = [course.heading + TURN / 4, course.heading].map(component);
            Input {
                velocity: velocity.map(|component| component as f64 / ONE as f64),
                jump: (step + course.jump_phase) % JUMP_STEPS == 0,
            }
        };
        self.courses.iter_mut().map(input).collect()
    }
}

/// The sine of an angle that is not negative, by a polynomial that is good to about 0.0002.
fn sine(angle: i64) -> i64 {
    // This is the angle with the same sine that lies within a quarter turn of zero, where that is one.
    let x = ONE - 4 * ((angle + TURN / 4) % TURN - TURN / 2).abs();
    let square = x * x / ONE;
    x * (102_933 - square * (42_155 - square * 4_758 / ONE) / ONE) / ONE
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One minute of input for each of 32 characters.
    fn minute(speed: f64) -> Vec<Vec<Input>> {
        let mut steering = Steering::new(32, 1, speed);
        let steps: Vec<_> = (0..3600).map(|_| steering.next_step()).collect();
        (0..32).map(|mover| steps.iter().map(|inputs| inputs[mover]).collect()).collect()
    }

    fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
        values.fold([f64::MAX, f64::MIN], |[min, max], value| [min.min(value), max.max(value)])
    }

    #[test]
    fn the_speed_swings_from_3_to_6_and_no_velocity_repeats() {
        for inputs in minute(5.0) {
            let [min, max] = range(inputs.iter().map(|i| i.velocity[0].hypot(i.velocity[1])));
            assert!((min - 3.0).abs() < 0.002 && (max - 6.0).abs() < 0.002, "{min} to {max}");
            assert!(inputs.windows(2).all(|pair| pair[0].velocity != pair[1].velocity));
        }
    }

    #[test]
    fn turn_rates_reach_3_radians_a_second_each_way() {
        let rate = |pair: &[Input]| {
            let ([ax, az], [bx, bz]) = (pair[0].velocity, pair[1].velocity);
            60.0 * (ax * bz - az * bx).atan2(ax * bx + az * bz)
        };
        let [min, max] = range(minute(5.0).iter().flat_map(|inputs| inputs.windows(2).map(rate)));
        assert!((min + 3.0).abs() < 0.05 && (max - 3.0).abs() < 0.05, "{min} to {max}");
    }

    #[test]
    fn each_character_jumps_every_5_seconds() {
        for inputs in minute(5.0) {
            assert_eq!(inputs.iter().filter(|input| input.jump).count(), 12);
        }
    }

    #[test]
    fn the_greatest_speed_stays_within_the_runtimes_limit() {
        let components = minute(2000.0).concat().into_iter().flat_map(|input| input.velocity);
        assert_eq!(range(components), [-2000.0, 2000.0]);
    }
}
