//! 3D collision for games on small machines.
#![no_std]
