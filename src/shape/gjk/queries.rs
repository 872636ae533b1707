//! The questions that GJK and EPA answer.

use super::polytope;
use super::search::Search;
use crate::math::{Arithmetic, Dir};
use crate::shape::Separation;
use crate::shape::convex::Convex;

/// The normal from `b` toward `a`, and the gap between them along it, which is negative when they
/// overlap. Moving `a` along the normal by minus the gap leaves them just touching.
///
/// The search ends as soon as it has a plane that parts them by over `far`.
pub fn separation<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>, far: S) -> Separation<S> {
    if let Some(closed_form) =
        a.separation_as_sphere(b).or_else(|| b.separation_as_sphere(a).map(Separation::reversed))
    {
        return closed_form;
    }
    let mut search = Search::within(a, b, far);
    if search.run_gjk(S::ZERO, false) {
        polytope::run_epa(&mut search);
    }
    search.prefer_faces()
}

/// The same as [`separation`] while the cores are apart, in half the stack. When they are not, it
/// is only some normal, with the gap along that.
pub fn clearance<S: Arithmetic>(a: &Convex<'_, S>, b: &Convex<'_, S>, far: S) -> Separation<S> {
    let mut search = Search::within(a, b, far);
    search.run_gjk(S::ZERO, false);
    search.prefer_faces()
}

/// The normal from `b` toward `a` and the depth of their overlap, if that is over `least`. With no
/// `least`, it is some way out of any overlap, which is found much sooner.
///
/// If they `are_round`, each centre must lie within its shape.
pub fn penetration<S: Arithmetic>(
    a: &Convex<'_, S>,
    b: &Convex<'_, S>,
    least: Option<S>,
    are_round: bool,
) -> Option<(Dir<S>, S)> {
    let mut search = Search::new(a, b, least.unwrap_or(S::ZERO));
    let near = if least.is_some() { S::ZERO } else { search.radii };
    if search.run_gjk(near, are_round) && least.is_some() {
        polytope::run_epa(&mut search);
    }
    (search.overlap > search.enough).then(|| (search.normal, search.overlap + search.radii))
}
