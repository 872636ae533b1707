//! Laying out the section that holds a model's shapes.

use bytemuck::Zeroable;
use jostle::internal::I32;
use jostle::internal::mesh::{Mesh, SurfaceRecord};
use jostle::internal::model::ModelHead;

use super::stored::{stored_bounds, table, units};
use super::{ellipsoid, parts};
use crate::error::Result;
use crate::fit::Fit;
use crate::words::Words;

/// `write_spheres` stores the spheres and the triangles that they list, and puts their tables in the head.
pub(super) fn write(
    fit: &Fit,
    mesh: &Mesh<'_>,
    write_spheres: impl FnOnce(&mut ModelHead, &mut Words) -> Result<()>,
) -> Result<Words> {
    let (mut words, mut head) = (Words::default(), ModelHead::zeroed());
    let start = words.push(&[head]);
    let parts = parts::Rounded::new(&fit.parts);
    head.rounding = I32::new(parts.rounding);
    head.part_bounds = stored_bounds(parts.bounds().union(mesh.bounds()));
    head.outer = ellipsoid::outer(&fit.outer, &parts);
    head.inner = ellipsoid::inner(&fit.inner);
    head.parts = parts.write(&fit.parts, &mut words);
    head.cuts = parts.write_tree(&fit.tree, &mut words);
    head.surfaces = table::<SurfaceRecord>(&mut words, mesh.surfaces());
    write_spheres(&mut head, &mut words)?;
    [head.sphere_excess, head.part_excess] = [fit.sphere_excess, fit.part_excess]
        .map(|excess| [excess.mean, excess.max].map(|metres| I32::new(units(metres))));
    words.set(start, &[head]);
    Ok(words)
}
