//! From source file to scene, and from blob to output file.

mod corpus;
mod support;
