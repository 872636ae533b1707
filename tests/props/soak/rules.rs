//! Rules 1 to 7 of `docs/movers.md`, as the oracle judges one mover's step.

use std::cell::Cell;

use jostle::{Contact, Flags, Motion, MoverState};
use jostle_oracle::{Placed, TOLERANCE};

use super::actor::Actor;
use super::fixtures::{Fixtures, ONE_WAY, Sheet};
use super::verdict::Figure;
use crate::support::*;

/// The most that movers may be in each other, and the widest gap past the skin that counts as touching.
const TOUCH: f64 = 0.02;
/// What `f32` positions and baking can add to a length at the edge of the world.
pub const ROUNDING: f64 = 0.003;
/// The longest cycle that is looked for, in steps.
const LONGEST_CYCLE: usize = 24;

/// A mover before a step, once it has had its orders.
pub struct Before<S: Scalar> {
    pub state: MoverState<S>,
    pub figure: Figure,
}

/// One mover's step.
pub struct Move<'m, S: Scalar> {
    pub fixtures: &'m Fixtures<'m>,
    pub actor: &'m Actor<S>,
    pub before: &'m Before<S>,
    pub after: MoverState<S>,
    pub dt: f64,
    /// The length of its path.
    pub length: f64,
    pub has_turned: bool,
    pub was_bumped: bool,
    pub is_near_platform: bool,
    pub platform: Option<Handle>,
}

/// The platform, where the step left it.
pub type Platform<'p> = Option<(Handle, &'p Figure, DVec3)>;

/// The rule that a step broke, and how.
pub type Verdict = Result<(), (usize, String)>;

pub fn require(rule: usize, holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err((rule, fault())) }
}

/// Whether an obstacle that is `gap` from a body's path lies behind a plane with that normal.
fn is_behind(own: &Placed<'_>, path: DVec3, other: &Placed<'_>, normal: DVec3, gap: f64) -> bool {
    let is_square_to_it = || {
        let away = Placed { at: (DVec3::from(own.at) + normal).into(), ..*own };
        away.gap(path.into(), other, f64::INFINITY) > gap + 0.9999
    };
    own.gap_along(other, normal.into()) + path.dot(normal).max(0.0) > gap - TOUCH
        || is_square_to_it()
}

impl<S: Scalar> Move<'_, S> {
    /// The verdict of each check. Only the first two rules hold at every `dt`, and are judged for every up.
    pub fn judge(&self, all: &[Self], platform: Platform<'_>) -> Vec<Verdict> {
        let mut verdicts = vec![self.never_inside(platform)];
        verdicts.extend(all.iter().map(|other| self.is_blocked_by(other)).filter(Result::is_err));
        if (0.0069..0.0501).contains(&self.dt) && self.actor.up == DVec3::Y {
            verdicts.extend([
                self.touches_its_ground(all, platform),
                self.keeps_to_the_ground(all),
                self.settles(),
                self.reports_what_hinders_it(),
                self.meets_true_normals(),
                self.passes_sheets_one_way(),
            ]);
        }
        verdicts
    }

    fn never_inside(&self, platform: Platform<'_>) -> Verdict {
        let (Actor { figure, core, path, .. }, end) = (self.actor, self.end());
        require(1, path.last() == Some(&end), || "does not end where its trace does".into())?;
        let swept = if self.has_turned { core } else { figure };
        let still = [end; 2];
        let ended = (self.has_turned || path.len() == 1).then_some((figure, &still[..]));
        for (figure, path) in [(swept, &path[..])].into_iter().chain(ended) {
            let arena = self.fixtures.arena;
            if let Some(([from, to], index)) = figure.crossing(&arena.soup, path) {
                let triangle = arena.triangles[index];
                return Err((
                    1,
                    format!("meets triangle {index}, {triangle:?}, from {from} to {to}"),
                ));
            }
            for it in &self.fixtures.instances {
                let is_inside = figure.enters(path, &it.figure, it.position, TOLERANCE);
                require(1, !is_inside, || format!("enters {:?} at {}", it.figure, it.position))?;
            }
        }
        let is_in = platform.is_some_and(|(_, it, at)| figure.enters(&[end; 2], it, at, ROUNDING));
        require(1, !is_in || self.after.crushed, || "ends in the platform, uncrushed".into())
    }

    /// Two that began apart end apart, and neither's path goes through both places of the other.
    fn is_blocked_by(&self, other: &Self) -> Verdict {
        let (own, theirs) = (self.actor, other.actor);
        let span = |it: &Self| it.actor.figure.radius + it.length;
        if own.handle == theirs.handle
            || (self.length == 0.0 && !self.has_turned)
            || self.start().distance(other.start()) > span(self) + span(other)
            || [own, theirs].iter().any(|it| !it.settings.flags.contains(Flags::BLOCK_ACTORS))
        {
            return Ok(());
        }
        let swept = if self.has_turned { &own.core } else { &own.figure };
        let ends_in =
            own.figure.enters(&[self.end(); 2], &theirs.figure, other.end(), TOUCH + ROUNDING);
        let passes = swept.enters(&own.path, &theirs.figure, other.end(), TOUCH + ROUNDING)
            && swept.enters(&own.path, &other.before.figure, other.start(), TOUCH + ROUNDING);
        let is_excused = || {
            self.before.figure.enters(
                &[self.start(); 2],
                &other.before.figure,
                other.start(),
                TOUCH,
            ) || [self, other].iter().any(|it| it.is_near_platform || it.began_in_its_skin())
        };
        require(2, !(ends_in || passes) || is_excused(), || {
            format!("goes into {:?}, whose path is {:?}", theirs.figure, theirs.path)
        })
    }

    fn touches_its_ground(&self, all: &[Self], platform: Platform<'_>) -> Verdict {
        let Some(Contact { handle, normal, .. }) = self.after.ground else { return Ok(()) };
        let (normal, reach) = (plain(normal).normalize(), self.skin() + TOUCH);
        // On the edge of a step, or between steep faces, the ground counts as level. Deep in
        // another mover, where only the game can put it, there is no true normal.
        let holds = |own: &Placed<'_>, other: &Placed<'_>| {
            let gap = own.gap([0.0; 3], other, reach);
            gap < reach
                && (gap < -TOUCH
                    || is_behind(own, DVec3::ZERO, other, normal, gap)
                    || (normal == DVec3::Y && own.gap([0.0, -TOUCH, 0.0], other, reach) < gap))
        };
        // A mover that it stands on may move after it has.
        let lower = all.iter().filter(|it| it.actor.handle == handle);
        let places = lower.flat_map(|it| {
            it.actor.path.iter().flat_map(|&at| [(&it.actor.figure, at), (&it.before.figure, at)])
        });
        let deck = platform.filter(|it| it.0 == handle).map(|(_, figure, at)| (figure, at));
        let moving: Vec<_> = places.chain(deck).flat_map(|(figure, at)| figure.at(at)).collect();
        let is_held = self.actor.figure.at(self.end()).any(|own| match moving[..] {
            [] => self.fixtures.any_near(&own, DVec3::ZERO, reach, |other| holds(&own, other)),
            _ => moving.iter().any(|other| holds(&own, other)),
        });
        require(3, is_held, || "is grounded, and touches nothing with that normal".into())
    }

    /// A walker that has left the ground in a short move has no clear drop to a floor within its snap.
    fn keeps_to_the_ground(&self, all: &[Self]) -> Verdict {
        let Actor { settings, figure, .. } = self.actor;
        let (before, end) = (&self.before.state, self.end());
        if !self.is_walker()
            || self.after.ground.is_some()
            || before.ground.is_none()
            || settings.flags.intersects(Flags::NO_SNAP | Flags::LAUNCH)
            || self.asked().y > 0.0
            || self.actor.path.len() > 3
            || !self.is_left_alone()
        {
            return Ok(());
        }
        let depth = settings.snap.to_f64() - (self.start().y - end.y).max(0.0) - ROUNDING;
        let soup = &self.fixtures.arena.soup;
        let Some(hit) = soup.ray(end.into(), [0.0, -1.0, 0.0], depth + figure.radius) else {
            return Ok(());
        };
        let floor = jostle_oracle::Body::Hull(self.fixtures.arena.triangles[hit.triangle].into());
        let floor = Placed { body: &floor, at: [0.0; 3] };
        let gap =
            figure.at(end).map(|own| own.gap_along(&floor, hit.normal)).fold(f64::MAX, f64::min);
        let drop = (gap - self.skin()) / hit.normal[1];
        let is_missed = hit.normal[1] > self.cos_slope() + 0.01
            && (0.0..depth).contains(&drop)
            && figure.enters(
                &[end - DVec3::Y * drop; 2],
                &Figure::of(floor.body),
                DVec3::ZERO,
                -self.skin() - 1e-4,
            )
            && !self.comes_within([end, end - DVec3::Y * drop], self.skin() - 1e-4);
        let is_over = |it: &Self| {
            let places = [(&it.actor.figure, it.end()), (&it.before.figure, it.start())];
            let way = [end, end - DVec3::Y * drop];
            it.actor.handle != self.actor.handle
                && places.iter().any(|(other, at)| figure.enters(&way, other, *at, -ROUNDING))
        };
        require(3, !is_missed || all.iter().any(is_over), || {
            format!("left the ground, though a floor is {drop} below")
        })
    }

    fn settles(&self) -> Verdict {
        let places = &self.actor.held;
        let back = |steps: usize| places[places.len() - 1 - steps];
        let is_cycle = |&period: &usize| {
            [period, 2 * period].iter().all(|&steps| back(steps).distance(back(0)) < 1e-4)
                && (1..period).any(|steps| back(steps).distance(back(0)) > ROUNDING)
        };
        let period = (2..places.len().div_ceil(2).min(LONGEST_CYCLE + 1)).find(is_cycle);
        require(4, period.is_none(), || {
            format!("cycles through {:?}", &places[places.len() - period.unwrap()..])
        })
    }

    fn reports_what_hinders_it(&self) -> Verdict {
        let MoverState { ground, wall, ceiling, limited, stuck, .. } = self.after;
        let keep = |move_: DVec3| if self.is_walker() { move_.with_y(0.0) } else { move_ };
        let (direction, asked) = keep(self.asked()).normalize_and_length();
        let made = (self.end() - self.start()).dot(direction);
        // Ground of up to 45° takes no speed from a walker.
        let may_be_ground = !self.is_walker() || self.cos_slope() < 0.7;
        let is_explained = asked == 0.0
            || made > 0.98 * asked - ROUNDING
            || wall.or(ceiling).is_some()
            || limited
            || stuck
            || !self.is_left_alone()
            || (may_be_ground && ground.is_some())
            || (self.before.state.ground.is_some()
                && self.actor.settings.friction.to_f64() > 0.0
                && !self.is_walker());
        require(5, is_explained, || format!("went {made} of {asked}, and reports nothing"))
    }

    /// A wall or ceiling is something that the mover touched, and that lies behind the plane reported.
    fn meets_true_normals(&self) -> Verdict {
        let contacts = [self.after.wall, self.after.ceiling].into_iter().flatten();
        contacts.filter(|it| self.is_still(it.handle)).try_for_each(|contact| {
            let (normal, reach) = (plain(contact.normal).normalize(), self.skin() + TOUCH);
            let nearest = Cell::new(f64::INFINITY);
            let is_met = |own: &Placed<'_>, path: DVec3, other: &Placed<'_>| {
                let room = own.gap_along(other, normal.into()) - self.skin();
                self.ways_to_plane(path, normal, room).into_iter().any(|[from, to]| {
                    let own = Placed { at: (from + DVec3::from(own.at)).into(), ..*own };
                    let gap = own.gap((to - from).into(), other, 2.0 * reach);
                    nearest.set(nearest.get().min(gap));
                    gap < reach && is_behind(&own, to - from, other, normal, gap)
                })
            };
            let is_true = [0.0, self.length.max(self.asked().length()).min(1.0)]
                .into_iter()
                .any(|farther| self.any_on_the_way(reach + farther, is_met));
            require(6, is_true, || {
                format!(
                    "touched nothing with the normal {normal}, and came within {}",
                    nearest.get()
                )
            })
        })
    }

    /// The lines, from the start of a piece, on which the mover may have met a plane that was `room` away.
    fn ways_to_plane(&self, piece: DVec3, normal: DVec3, room: f64) -> Vec<[DVec3; 2]> {
        // A piece cuts the corner between going straight to a contact and sliding on from it. After a
        // push from another mover, it may have gone there as directly as there is.
        let ways = |keep: DVec3| {
            let asked = if self.was_bumped { -normal } else { self.asked() } * keep;
            let contact = asked * (room / -asked.dot(normal).min(-1e-9)).clamp(0.0, 1.0);
            [[DVec3::ZERO, piece * keep], [contact, piece * keep]]
        };
        // To a walker's run a steep face is a vertical wall, however far it then rises or falls.
        let run = self.is_walker().then_some(DVec3::new(1.0, 0.0, 1.0));
        [DVec3::ONE].into_iter().chain(run).flat_map(ways).collect()
    }

    /// It meets a sheet only at the front, and never passes one from there.
    fn passes_sheets_one_way(&self) -> Verdict {
        let (figure, reach) = (&self.actor.figure, self.skin() + TOUCH);
        let contacts = [self.after.ground, self.after.wall, self.after.ceiling];
        for contact in contacts.into_iter().flatten().filter(|it| it.material == ONE_WAY) {
            let is_at_front = self.pieces().any(|[from, to]| {
                figure.at(from).any(|own| {
                    self.fixtures.sheets_near(&own, to - from, reach).iter().any(|sheet| {
                        let is_through = figure
                            .at(from)
                            .any(|it| it.enters([0.0; 3], &sheet.placed(), ROUNDING));
                        // The level normal of ground on an edge is square to an upright sheet's. A slanting
                        // piece from the front must not pass the rim, though it may meet that from the side.
                        let is_facing = sheet.front.dot(plain(contact.normal)) > -1e-9;
                        (is_facing && !is_through) || self.is_before(sheet, from)
                    })
                })
            });
            require(7, is_at_front, || "met a sheet from behind, or part way through".into())?;
        }
        for [from, to] in self.pieces().filter(|_| !self.has_turned) {
            for own in figure.at(from) {
                for sheet in self.fixtures.sheets_near(&own, to - from, 0.0) {
                    let passes = self.is_before(sheet, from)
                        && own.enters((to - from).into(), &sheet.placed(), ROUNDING);
                    require(7, !passes, || format!("passed {:?} from its front", sheet.corners))?;
                }
            }
        }
        Ok(())
    }

    /// Whether all of the mover and its skin would be in front of a sheet's plane.
    fn is_before(&self, sheet: &Sheet, at: DVec3) -> bool {
        let gap = |it: Placed<'_>| it.gap_along(&sheet.placed(), sheet.front.into());
        self.actor.figure.at(at).all(|it| gap(it) > self.skin())
    }

    /// Whether nothing but its own orders and still geometry had a part in its move.
    pub fn is_left_alone(&self) -> bool {
        !(self.was_bumped || self.is_near_platform || self.has_turned)
            && self.end().abs().max_element() + self.actor.figure.radius < 15_999.0
            && !self.began_in_its_skin()
    }

    /// Such a mover is pushed out of the level before it moves.
    fn began_in_its_skin(&self) -> bool {
        let reach = self.skin() - 0.0004;
        self.before.figure.at(self.start()).any(|own| {
            self.fixtures
                .any_near(&own, DVec3::ZERO, reach, |it| own.gap([0.0; 3], it, reach) < reach)
        })
    }

    fn comes_within(&self, [from, to]: [DVec3; 2], reach: f64) -> bool {
        self.actor.figure.at(from).any(|own| {
            let is_near = |other: &Placed<'_>| own.gap((to - from).into(), other, reach) < reach;
            self.fixtures.any_near(&own, to - from, reach, is_near)
        })
    }

    /// Whether something holds for a piece of the mover, a piece of its path and a fixture near those.
    fn any_on_the_way(
        &self,
        reach: f64,
        holds: impl Fn(&Placed<'_>, DVec3, &Placed<'_>) -> bool,
    ) -> bool {
        self.pieces().rev().any(|[from, to]| {
            self.actor.figure.at(from).any(|own| {
                self.fixtures
                    .any_near(&own, to - from, reach, |other| holds(&own, to - from, other))
            })
        })
    }

    /// The straight pieces of its path, and its end.
    fn pieces(&self) -> impl DoubleEndedIterator<Item = [DVec3; 2]> {
        self.actor.path.array_windows().copied().chain([[self.end(); 2]])
    }

    /// The move that its velocities and gravity ask for.
    pub fn asked(&self) -> DVec3 {
        let (state, gravity) = (&self.before.state, self.actor.settings.gravity.to_f64());
        let velocity = plain(state.velocity) - DVec3::Y * gravity * self.dt;
        (velocity.clamp(DVec3::splat(-2000.0), DVec3::splat(2000.0))
            + plain(state.carried_velocity))
            * self.dt
    }

    fn start(&self) -> DVec3 {
        self.actor.path[0]
    }

    fn end(&self) -> DVec3 {
        plain(self.after.position)
    }

    fn skin(&self) -> f64 {
        self.actor.settings.skin.to_f64()
    }

    fn cos_slope(&self) -> f64 {
        self.actor.settings.slope_limit.to_f64().to_radians().cos()
    }

    pub fn is_walker(&self) -> bool {
        self.actor.settings.motion == Motion::Walk
    }

    /// Whether a handle names a level, or an instance that never moves.
    pub fn is_still(&self, handle: Handle) -> bool {
        handle.mover_bit() == 0 && Some(handle) != self.platform
    }
}
