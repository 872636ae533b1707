//! Showing a region its triangles four at a time, where there are lanes for that. The region ends just
//! as it would have from one at a time.

use super::region::{MAX_PLANES, Pass, Region};
use crate::asset::mesh::MeshTriangle;
use crate::math::simd::{quartet, splat};
use crate::math::{Arithmetic, Fraction, Number};
use crate::shape::{Separation, to_edges_of_four};

/// Triangles that no plane hid when they came. In this order, its zeros are set without a call.
#[repr(C)]
pub struct Midphase {
    facets: [MeshTriangle; 4],
    /// How many are let in before they are sifted.
    room: usize,
    count: usize,
}

impl Midphase {
    /// Whether a region's number type and its mover's shape can be worked on in lanes.
    pub fn suits<S: Arithmetic>(region: &Region<'_, S>) -> bool {
        S::IS_FLOAT && region.sight.body.disc == S::ZERO
    }

    pub fn new<S: Arithmetic>(region: &Region<'_, S>) -> Self {
        Self { facets: [MeshTriangle::NONE; 4], count: 0, room: Self::room(region) }
    }

    /// Triangles may wait only while no plane that could have hidden a later one can be dropped.
    fn room<S: Arithmetic>(region: &Region<'_, S>) -> usize {
        // After the first pass, any triangle may have all that are held settled.
        let held = if region.pass == Pass::Second { region.holding } else { 0 };
        let may_drop = region.pass != Pass::Check && region.planes.len() + held + 4 > MAX_PLANES;
        if may_drop { 1 } else { 4 }
    }

    /// [`Region::show`], perhaps later.
    pub fn show<S: Arithmetic>(&mut self, region: &mut Region<'_, S>, facet: &MeshTriangle) {
        region.shown += 1;
        if !Self::is_hidden(region, 0, facet) {
            let place = &mut self.facets[self.count % 4];
            (place.corners, place.surface, place.one_way) =
                (facet.corners, facet.surface, facet.one_way);
            self.count += 1;
            if self.count == self.room {
                self.sift(region);
            }
        }
    }

    /// Most triangles come when there is no plane to test them by.
    fn is_hidden<S: Arithmetic>(
        region: &mut Region<'_, S>,
        first: usize,
        facet: &MeshTriangle,
    ) -> bool {
        region.planes.len() > first && region.hides(first, facet, &facet.corners.metres())
    }

    /// Shows the region what is still waiting.
    pub fn empty<S: Arithmetic>(&mut self, region: &mut Region<'_, S>) {
        if self.count > 0 {
            self.sift(region);
        }
    }

    fn sift<S: Arithmetic>(&mut self, region: &mut Region<'_, S>) {
        let ([a, b, c, d], body) = (&self.facets, &region.sight.body);
        let corners = quartet::corners::<S>([&a.corners, &b.corners, &c.corners, &d.corners]);
        let (normals, distances, near) = to_edges_of_four(body, &corners);
        let height = |corner: usize| quartet::heights(corners[corner], normals);
        let sizes = normals.map(|parts| parts.abs());
        let reach = splat(body.round) + splat(body.half).times(sizes.y);
        let gaps = -height(0).max(height(1)).max(height(2)) - reach;
        let across = quartet::heights(region.size.map(splat), sizes)
            - quartet::heights(region.middle.map(splat), normals);
        let ahead = -quartet::heights(region.sight.path.map(splat), normals);
        let approach = splat(region.skin)
            + across.times(splat(S::Unit::ONE.half()))
            + ahead.max(splat(S::ZERO));

        let (all, known) = ((1 << self.count) - 1, region.planes.len());
        let reached = (near | !gaps.over(approach)) & all;
        let mut left = reached;
        while left != 0 {
            let (lane, bit) = (left.trailing_zeros() as usize % 4, left & left.wrapping_neg());
            let facet = &self.facets[lane];
            left ^= bit;
            if Self::is_hidden(region, known, facet) || reached & bit == 0 {
                continue;
            }
            if near & bit != 0 {
                region.consider(facet, &facet.corners.metres());
            } else {
                let normal = normals.map(|parts| parts.get(lane));
                let edge = &Separation { normal, distance: distances.get(lane) };
                region.admit(facet, || facet.corners.metres(), edge, gaps.get(lane));
            }
            if region.planes.len() > known {
                // Even a triangle that is out of reach may carry a new plane's face on.
                left = all & !(2 * bit - 1);
            }
        }
        (self.count, self.room) = (0, Self::room(region));
    }
}
