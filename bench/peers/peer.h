// The calls by which the benchmark drives a C or C++ peer. `src/library/linked.rs` mirrors them.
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
    PeerCrowd* (*gather)(PeerLevel* level, const PeerCharacter* character, uint32_t count);
    void (*disperse)(PeerCrowd* crowd);
    void (*place)(PeerCrowd* crowd, uint32_t mover, const float* feet);
    // Takes a velocity along X and Z for each mover.
    void (*step)(PeerCrowd* crowd, const float* walks);
    void (*feet)(const PeerCrowd* crowd, uint32_t mover, float* feet);
};

#define PEER_EXPORT extern "C" __attribute__((visibility("default")))
