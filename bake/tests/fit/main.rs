//! Fitting models and rooms, judged in f64 by code that shares nothing with the fitter.

mod corpus;
mod hulls;
mod judge;
mod meshes;
mod parts;
mod rooms;
mod spheres;
