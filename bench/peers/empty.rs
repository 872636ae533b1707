//! Cargo needs a target in the manifest that fetches the sources of Box3D and Jolt.
