//! From source file to scene, and from blob to output file.

mod corpus;
mod emit;
mod gltf;
mod limits;
mod map;
mod map_rules;
mod movables;
mod obj;
mod output;
mod physics;
mod project;
mod rays;
mod roles;
mod saving;
mod skin;
mod stand_ins;
mod stl;
mod support;
