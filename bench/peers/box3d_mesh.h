// The level as a Box3D mesh, for both its characters and its bodies.
#pragma once

#include "peer.h"

#include <box3d/box3d.h>

#include <chrono>
#include <cstdio>
#include <vector>

inline b3Vec3 vec(const float* v) { return {v[0], v[1], v[2]}; }

// Gives null if Box3D refuses the mesh. `microseconds` gets the time of its own call.
inline b3MeshData* create_mesh(const PeerMesh& source, bool identify_edges,
                               double* microseconds = nullptr) {
    // Its warnings would go to standard output, among the report.
    b3SetLogFcn([](const char* message) { std::fprintf(stderr, "Box3D: %s\n", message); });
    std::vector<b3Vec3> vertices;
    for (uint32_t i = 0; i < source.vertex_count; ++i) {
        vertices.push_back(vec(source.vertices + 3 * i));
    }
    std::vector<int32_t> indices(source.indices, source.indices + 3 * source.triangle_count);
    b3MeshDef def = {};
    def.vertices = vertices.data();
    def.vertexCount = int(source.vertex_count);
    def.indices = indices.data();
    def.triangleCount = int(source.triangle_count);
    def.identifyEdges = identify_edges;
    const auto start = std::chrono::steady_clock::now();
    b3MeshData* mesh = b3CreateMesh(&def, nullptr, 0);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (microseconds != nullptr) *microseconds = time.count();
    return mesh;
}
