//! Finding what is in a box or along a cast.

mod mesh_cast;
mod mesh_near;
