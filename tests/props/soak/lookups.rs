//! What a game may ask after a step, as the oracle judges it: the details of contacts, which belong to rule 6,
//! and a move without a slot, which belongs to rule 1.

use jostle::{ContactKind, Hit};
use jostle_oracle::{Body as Convex, Placed, TOLERANCE};

use super::fixtures::ONE_WAY;
use super::rules::{Move, ROUNDING, Verdict, require};
use crate::support::*;

impl<S: Scalar> Move<'_, S> {
    /// Each contact with the level has a point, which is on the triangle that it names.
    pub fn has_true_details(&self, world: &World<'_, S>) -> Verdict {
        let (mover, after) = (self.actor.handle, &self.after);
        let has_tread = world.tread(mover).unwrap().is_some();
        require(6, has_tread == after.ground.is_some(), || {
            "has ground or a tread, and not both".into()
        })?;
        let contacts = [
            (ContactKind::Ground, after.ground),
            (ContactKind::Wall, after.wall),
            (ContactKind::Ceiling, after.ceiling),
        ];
        contacts.into_iter().try_for_each(|(kind, contact)| {
            let hit = world.contact(mover, kind).unwrap().map(|it| it.hit);
            // No search reaches past 128 m.
            let is_same =
                hit.map(|it| it.handle) == contact.map(|it| it.handle) || self.length > 100.0;
            require(6, is_same, || {
                format!("has {contact:?} as its {kind:?}, with the details {hit:?}")
            })?;
            let is_in_level =
                |hit: &Hit<S>| hit.handle == self.fixtures.level && hit.material != ONE_WAY;
            let Some(hit) = hit.filter(is_in_level) else { return Ok(()) };
            let Some(&corners) = self.fixtures.arena.triangles.get(hit.triangle as usize) else {
                return Err((6, format!("has no triangle for its {kind:?}: {hit:?}")));
            };
            let point =
                Placed { body: &Convex::Sphere { radius: 0.0 }, at: plain(hit.point).into() };
            let gap = point.gap(
                [0.0; 3],
                &Placed { body: &Convex::Hull(corners.into()), at: [0.0; 3] },
                9.0,
            );
            require(6, gap < 2.0 * ROUNDING, || {
                format!("has the {kind:?} {hit:?}, which is {gap} from {corners:?}")
            })
        })
    }

    /// A character that is the mover's twin is thrown, and ends inside nothing that is still.
    pub fn has_a_twin_that_stays_out(&self, world: &World<'_, S>, velocity: DVec3) -> Verdict {
        let (actor, fixtures) = (self.actor, self.fixtures);
        let Ok(mut twin) = world.get_character(actor.handle) else { return Ok(()) };
        twin.velocity = vec3(velocity);
        let filter = Filter::ALL.ignoring(actor.handle);
        for _ in 0..4 {
            world
                .move_character(&mut twin, &actor.settings, &filter, S::from_f64(self.dt))
                .unwrap();
            let end = [plain(twin.position); 2];
            let is_inside = actor.figure.crossing(&fixtures.arena.soup, &end).is_some()
                || fixtures
                    .instances
                    .iter()
                    .any(|it| actor.figure.enters(&end, &it.figure, it.position, TOLERANCE));
            require(1, !is_inside, || {
                format!("has a twin, thrown at {velocity}, that is inside at {}", end[0])
            })?;
        }
        Ok(())
    }
}
