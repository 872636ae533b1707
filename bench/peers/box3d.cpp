// Box3D behind `peer.h`. It has queries for a mover but no controller, so this follows the recipe
// of its character sample: a shortened capsule rides on a sprung ray, and each move is a few rounds
// of collide, solve and cast. Movers see each other as kinematic capsules.
#include "box3d_mesh.h"

#include <cfloat>
#include <vector>

namespace {

constexpr uint64_t LEVEL_BIT = 1;
constexpr int MAX_PLANES = 8;
constexpr int MAX_ROUNDS = 5;
// A round that moves less than this, in metres, is the last.
constexpr float SETTLED = 0.01f;
constexpr float SPRING_HERTZ = 4.0f;
constexpr float SPRING_DAMPING = 0.7f;

struct Mover {
    b3BodyId body;
    // Leaves out the mover's own capsule.
    b3QueryFilter others;
    b3Vec3 feet;
    float rise;
    float spring;
};

struct Planes {
    b3CollisionPlane items[MAX_PLANES];
    int count;
};

}  // namespace

struct PeerLevel {
    b3WorldId world;
    b3MeshData* mesh;
    b3QueryFilter only_level;
};

struct PeerCrowd {
    const PeerLevel* level;
    PeerCharacter character;
    b3Capsule capsule;
    std::vector<Mover> movers;
    std::vector<b3BodyId> crates;
};

namespace {

PeerLevel* load(const PeerMesh* source) {
    b3MeshData* mesh = create_mesh(*source, false);
    if (mesh == nullptr) return nullptr;

    b3WorldDef world = b3DefaultWorldDef();
    auto* level = new PeerLevel{b3CreateWorld(&world), mesh, b3DefaultQueryFilter()};
    level->only_level.maskBits = LEVEL_BIT;
    b3BodyDef body = b3DefaultBodyDef();
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.filter.categoryBits = LEVEL_BIT;
    b3CreateMeshShape(b3CreateBody(level->world, &body), &shape, mesh, {1.0f, 1.0f, 1.0f});
    return level;
}

void unload(PeerLevel* level) {
    b3DestroyWorld(level->world);
    b3DestroyMesh(level->mesh);
    delete level;
}

uint32_t bytes(const PeerLevel* level) { return uint32_t(level->mesh->byteCount); }

float keep_closest(b3ShapeId, b3Pos, b3Vec3 normal, float fraction, uint64_t, int, int, void* hit) {
    *static_cast<PeerHit*>(hit) = {fraction, {normal.x, normal.y, normal.z}};
    return fraction;
}

void cast(const PeerLevel* level, const PeerCast* casts, uint32_t count, float length, float radius,
          PeerHit* hits) {
    const b3ShapeProxy sphere = {&b3Vec3_zero, 1, radius};
    for (uint32_t i = 0; i < count; ++i) {
        b3Vec3 from = vec(casts[i].from), path = length * vec(casts[i].direction);
        PeerHit hit = {-1.0f, {}};
        if (radius > 0.0f) {
            b3World_CastShape(level->world, from, &sphere, path, level->only_level, keep_closest, &hit);
        } else {
            b3RayResult ray = b3World_CastRayClosest(level->world, from, path, level->only_level);
            if (ray.hit) hit = {ray.fraction, {ray.normal.x, ray.normal.y, ray.normal.z}};
        }
        hit.distance *= length;
        hits[i] = hit;
    }
}

b3BodyId add_crate(b3WorldId world, const PeerBlock& block) {
    b3BodyDef body = b3DefaultBodyDef();
    body.position = vec(block.centre);
    body.rotation = b3MakeQuatFromAxisAngle({0.0f, 1.0f, 0.0f}, block.yaw);
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.filter.categoryBits = LEVEL_BIT;
    b3BoxHull hull = b3MakeBoxHull(block.half[0], block.half[1], block.half[2]);
    b3BodyId id = b3CreateBody(world, &body);
    b3CreateHullShape(id, &shape, &hull.base);
    return id;
}

PeerCrowd* gather(PeerLevel* level, const PeerCharacter* character, uint32_t count,
                  const PeerBlock* crates, uint32_t crate_count) {
    float radius = character->radius;
    b3Capsule capsule = {{0.0f, character->step_height + radius, 0.0f},
                         {0.0f, character->height - radius, 0.0f}, radius};
    auto* crowd = new PeerCrowd{level, *character, capsule, {}, {}};
    for (uint32_t i = 0; i < crate_count; ++i) crowd->crates.push_back(add_crate(level->world, crates[i]));
    b3World_RebuildStaticTree(level->world);
    for (uint32_t i = 0; i < count; ++i) {
        b3BodyDef body = b3DefaultBodyDef();
        body.type = b3_kinematicBody;
        b3ShapeDef shape = b3DefaultShapeDef();
        shape.filter.categoryBits = LEVEL_BIT << (i + 1);
        Mover mover = {b3CreateBody(level->world, &body), b3DefaultQueryFilter(), {}, 0.0f, 0.0f};
        mover.others.maskBits = ~shape.filter.categoryBits;
        b3CreateCapsuleShape(mover.body, &shape, &capsule);
        crowd->movers.push_back(mover);
    }
    return crowd;
}

void disperse(PeerCrowd* crowd) {
    for (const Mover& mover : crowd->movers) b3DestroyBody(mover.body);
    for (b3BodyId body : crowd->crates) b3DestroyBody(body);
    delete crowd;
}

void place(PeerCrowd* crowd, uint32_t index, const float* feet) {
    Mover& mover = crowd->movers[index];
    mover.feet = vec(feet);
    mover.rise = mover.spring = 0.0f;
    b3Body_SetTransform(mover.body, mover.feet, b3Quat_identity);
}

// Springs the capsule toward its height over the ground, or lets it fall if there is none. A mover
// that is rising from a jump does not look for ground, which would pull it back.
void ride(const PeerCrowd& crowd, Mover& mover, float jump) {
    const PeerCharacter& character = crowd.character;
    if (mover.rise > 0.0f) {
        mover.rise -= character.gravity * character.dt;
        return;
    }
    float rest = crowd.capsule.center1.y, reach = rest + character.snap;
    b3RayResult ground = b3World_CastRayClosest(crowd.level->world, mover.feet + crowd.capsule.center1,
                                                {0.0f, -reach, 0.0f}, crowd.level->only_level);
    if (!ground.hit) {
        mover.spring = 0.0f;
        mover.rise -= character.gravity * character.dt;
        return;
    }
    if (jump > 0.0f) {
        mover.spring = 0.0f;
        mover.rise = jump - character.gravity * character.dt;
        return;
    }
    // One implicit Euler step of a damped spring.
    float stretch = ground.fraction * reach - rest;
    float omega = 2.0f * B3_PI * SPRING_HERTZ, turn = omega * character.dt;
    mover.spring = (mover.spring - omega * turn * stretch) / (1.0f + turn * (2.0f * SPRING_DAMPING + turn));
    mover.rise = 0.0f;
}

bool keep_planes(b3ShapeId, const b3PlaneResult* found, int count, void* context) {
    Planes& planes = *static_cast<Planes*>(context);
    for (int i = 0; i < count && planes.count < MAX_PLANES; ++i) {
        planes.items[planes.count++] = {found[i].plane, FLT_MAX, 0.0f, true};
    }
    return true;
}

void slide(const PeerCrowd& crowd, Mover& mover, b3Vec3 velocity) {
    b3WorldId world = crowd.level->world;
    b3Vec3 goal = mover.feet + crowd.character.dt * velocity;
    Planes planes;
    for (int round = 0; round < MAX_ROUNDS; ++round) {
        planes.count = 0;
        b3World_CollideMover(world, mover.feet, &crowd.capsule, mover.others, keep_planes, &planes);
        b3Vec3 move = b3SolvePlanes(goal - mover.feet, planes.items, planes.count).delta;
        move = move * b3World_CastMover(world, mover.feet, &crowd.capsule, move,
                                        crowd.level->only_level, nullptr, nullptr);
        mover.feet += move;
        if (b3LengthSquared(move) < SETTLED * SETTLED) break;
    }
    float clipped = b3ClipVector({0.0f, mover.rise, 0.0f}, planes.items, planes.count).y;
    mover.rise = b3MinFloat(b3MaxFloat(mover.rise, 0.0f), clipped);
}

void step(PeerCrowd* crowd, const PeerInput* input) {
    for (Mover& mover : crowd->movers) {
        ride(*crowd, mover, input->jump);
        slide(*crowd, mover, {input->x, mover.rise + mover.spring, input->z});
        b3Body_SetTransform(mover.body, mover.feet, b3Quat_identity);
        ++input;
    }
}

void feet(const PeerCrowd* crowd, uint32_t index, float* out) {
    b3Vec3 at = crowd->movers[index].feet;
    out[0] = at.x, out[1] = at.y, out[2] = at.z;
}

}  // namespace

PEER_EXPORT const PeerCalls* box3d_calls() {
    static const PeerCalls calls = {load, unload, bytes, cast, gather, disperse, place, step, feet};
    return &calls;
}

// Gives the microseconds that Box3D takes to build a mesh from arrays of its own types, or a negative number.
PEER_EXPORT double box3d_time_mesh(const PeerMesh* source) {
    double microseconds = 0;
    b3MeshData* mesh = create_mesh(*source, false, &microseconds);
    if (mesh == nullptr) return -1;
    b3DestroyMesh(mesh);
    return microseconds;
}
