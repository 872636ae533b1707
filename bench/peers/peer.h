// The calls by which the benchmark drives a C or C++ peer. `linked.rs` and `bodies.rs` in
// `src/library` mirror them.
#pragma once

#include <cstdint>

// Welded vertices as x, y, z, and three indices for each triangle.
struct PeerMesh {
    const float* vertices;
    const uint32_t* indices;
    uint32_t vertex_count;
    uint32_t triangle_count;
};

// The character that every library walks. Metres, seconds and radians.
struct PeerCharacter {
    float radius;
    float height;
    float step_height;
    float slope_limit;
    float snap;
    float gravity;
    float dt;
};

// What one mover is asked to do in one step, in m/s. If it is on the ground, it jumps at `jump`.
struct PeerInput {
    float x, z;
    float jump;
};

// A static box that is turned about Y by `yaw` radians.
struct PeerBlock {
    float centre[3];
    float half[3];
    float yaw;
};

constexpr uint32_t PEER_MAX_CRATES = 127;

// A start and a unit direction.
struct PeerCast {
    float from[3];
    float direction[3];
};

// A miss has a negative distance.
struct PeerHit {
    float distance;
    float normal[3];
};

// Levels and crowds are of the peer's own types. A crowd is freed before its level.
struct PeerLevel;
struct PeerCrowd;

struct PeerCalls {
    // Gives null if the peer refuses the mesh.
    PeerLevel* (*load)(const PeerMesh* mesh);
    void (*unload)(PeerLevel* level);
    uint32_t (*bytes)(const PeerLevel* level);
    // Casts spheres, or rays if `radius` is zero.
    void (*cast)(const PeerLevel* level, const PeerCast* casts, uint32_t count, float length,
                 float radius, PeerHit* hits);
    // The crates stand in the level until the crowd is dispersed.
    PeerCrowd* (*gather)(PeerLevel* level, const PeerCharacter* character, uint32_t count,
                         const PeerBlock* crates, uint32_t crate_count);
    void (*disperse)(PeerCrowd* crowd);
    void (*place)(PeerCrowd* crowd, uint32_t mover, const float* feet);
    // Takes an input for each mover.
    void (*step)(PeerCrowd* crowd, const PeerInput* inputs);
    void (*feet)(const PeerCrowd* crowd, uint32_t mover, float* feet);
};

// A position, and a quaternion as x, y, z, w.
struct PeerPose {
    float position[3];
    float rotation[4];
};

// A world of rigid bodies in a level.
struct PeerBodies;

struct PeerBodyCalls {
    // Gives null if the peer refuses the mesh.
    PeerBodies* (*create)(const PeerMesh* level, float gravity, float dt);
    void (*destroy)(PeerBodies* bodies);
    // `spin` is the angular velocity that the body is given before every step.
    void (*add_body)(PeerBodies* bodies, const float* position, const float* spin);
    // Adds a hull to the last body. Gives false if the peer refuses it.
    bool (*add_part)(PeerBodies* bodies, const float* corners, uint32_t count);
    void (*place)(PeerBodies* bodies, uint32_t body, const float* position);
    // Takes an input for each body.
    void (*step)(PeerBodies* bodies, const PeerInput* inputs);
    PeerPose (*pose)(const PeerBodies* bodies, uint32_t body);
};

#define PEER_EXPORT extern "C" __attribute__((visibility("default")))
