//! From source file to scene, and from blob to output file.

mod corpus;
mod emit;
mod gltf;
mod limits;
mod map;
mod obj;
mod output;
mod project;
mod rays;
mod roles;
mod saving;
mod skin;
mod stl;
mod support;
