// Jolt behind `peer.h`: one static mesh body, and a `CharacterVirtual` for each mover. Queries go
// through the interfaces that take no locks.
#include "peer.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

using namespace JPH;

namespace {

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

}  // namespace

struct PeerLevel {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    Body* body;
};

struct PeerCrowd {
    PhysicsSystem* system;
    Array<BodyID> crates;
    PeerCharacter character;
    CharacterVirtual::ExtendedUpdateSettings update;
    CharacterVsCharacterCollisionSimple each_other;
    TempAllocatorImpl scratch{1 << 20};
    Array<Ref<CharacterVirtual>> movers;
};

namespace {

Vec3 vec(const float* v) { return Vec3(v[0], v[1], v[2]); }

void start_once() {
    if (Factory::sInstance != nullptr) return;
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
}

PeerLevel* load(const PeerMesh* source) {
    start_once();
    VertexList vertices;
    for (const float* v = source->vertices; vertices.size() < source->vertex_count; v += 3) {
        vertices.push_back(Float3(v[0], v[1], v[2]));
    }
    IndexedTriangleList triangles;
    for (const uint32_t* i = source->indices; triangles.size() < source->triangle_count; i += 3) {
        triangles.push_back(IndexedTriangle(i[0], i[1], i[2], 0));
    }
    MeshShapeSettings settings(std::move(vertices), std::move(triangles));
    // Jolt's documentation gives 4 for speed; its default of 8 saves memory.
    settings.mMaxTrianglesPerLeaf = 4;
    Shape::ShapeResult mesh = settings.Create();
    if (!mesh.IsValid()) return nullptr;

    auto* level = new PeerLevel();
    level->system.Init(1 + PEER_MAX_CRATES, 0, 16, 16, level->layers, level->any_layer, level->any_pair);
    BodyInterface& bodies = level->system.GetBodyInterfaceNoLock();
    level->body = bodies.CreateBody(
        BodyCreationSettings(mesh.Get(), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0));
    bodies.AddBody(level->body->GetID(), EActivation::DontActivate);
    level->system.OptimizeBroadPhase();
    return level;
}

void unload(PeerLevel* level) { delete level; }

uint32_t bytes(const PeerLevel* level) { return uint32_t(level->body->GetShape()->GetStats().mSizeBytes); }

PeerHit hit_at(float distance, Vec3 normal) {
    return {distance, {normal.GetX(), normal.GetY(), normal.GetZ()}};
}

PeerHit cast_ray(const PeerLevel& level, Vec3 from, Vec3 direction, float length) {
    RRayCast ray(from, length * direction);
    RayCastResult hit;
    if (!level.system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) return {-1.0f, {}};
    RVec3 point = ray.GetPointOnRay(hit.mFraction);
    return hit_at(hit.mFraction * length, level.body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point));
}

PeerHit cast_shape(const PeerLevel& level, const Shape& shape, Vec3 from, Vec3 direction, float length) {
    RShapeCast cast(&shape, Vec3::sOne(), RMat44::sTranslation(from), length * direction);
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    ClosestHitCollisionCollector<CastShapeCollector> closest;
    level.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, from, closest);
    if (!closest.HadHit()) return {-1.0f, {}};
    return hit_at(closest.mHit.mFraction * length, -closest.mHit.mPenetrationAxis.NormalizedOr(direction));
}

void cast(const PeerLevel* level, const PeerCast* casts, uint32_t count, float length, float radius,
          PeerHit* hits) {
    RefConst<Shape> sphere = radius > 0.0f ? new SphereShape(radius) : nullptr;
    for (uint32_t i = 0; i < count; ++i) {
        Vec3 from = vec(casts[i].from), direction = vec(casts[i].direction);
        hits[i] = sphere ? cast_shape(*level, *sphere, from, direction, length)
                         : cast_ray(*level, from, direction, length);
    }
}

BodyID add_crate(PhysicsSystem& system, const PeerBlock& block) {
    BodyCreationSettings settings(new BoxShape(vec(block.half)), vec(block.centre),
                                  Quat::sRotation(Vec3::sAxisY(), block.yaw), EMotionType::Static, 0);
    return system.GetBodyInterfaceNoLock().CreateAndAddBody(settings, EActivation::DontActivate);
}

PeerCrowd* gather(PeerLevel* level, const PeerCharacter* character, uint32_t count,
                  const PeerBlock* crates, uint32_t crate_count) {
    auto* crowd = new PeerCrowd();
    crowd->system = &level->system;
    for (uint32_t i = 0; i < crate_count; ++i) crowd->crates.push_back(add_crate(level->system, crates[i]));
    level->system.OptimizeBroadPhase();
    crowd->character = *character;
    crowd->update.mStickToFloorStepDown = Vec3(0.0f, -character->snap, 0.0f);
    crowd->update.mWalkStairsStepUp = Vec3(0.0f, character->step_height, 0.0f);
    CharacterVirtualSettings settings;
    settings.mShape = new CapsuleShape(character->height / 2.0f - character->radius, character->radius);
    settings.mShapeOffset = Vec3(0.0f, character->height / 2.0f, 0.0f);
    settings.mMaxSlopeAngle = character->slope_limit;
    // Only the lower cap can stand on something.
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -character->radius);
    for (uint32_t i = 0; i < count; ++i) {
        settings.mID = CharacterID(i);
        auto* mover = new CharacterVirtual(&settings, RVec3::sZero(), Quat::sIdentity(), &level->system);
        mover->SetCharacterVsCharacterCollision(&crowd->each_other);
        crowd->each_other.Add(mover);
        crowd->movers.push_back(mover);
    }
    return crowd;
}

void disperse(PeerCrowd* crowd) {
    BodyInterface& bodies = crowd->system->GetBodyInterfaceNoLock();
    for (BodyID body : crowd->crates) {
        bodies.RemoveBody(body);
        bodies.DestroyBody(body);
    }
    crowd->system->OptimizeBroadPhase();
    delete crowd;
}

// Jolt holds the shape this far above the character's position.
Vec3 lift(const CharacterVirtual& mover) { return Vec3(0.0f, mover.GetCharacterPadding(), 0.0f); }

void place(PeerCrowd* crowd, uint32_t index, const float* feet) {
    CharacterVirtual& mover = *crowd->movers[index];
    mover.SetPosition(vec(feet) - lift(mover));
    mover.SetLinearVelocity(Vec3::sZero());
    mover.RefreshContacts({}, {}, {}, {}, crowd->scratch);
}

void step(PeerCrowd* crowd, const PeerInput* input) {
    float dt = crowd->character.dt;
    Vec3 gravity(0.0f, -crowd->character.gravity, 0.0f);
    for (CharacterVirtual* mover : crowd->movers) {
        bool grounded = mover->GetGroundState() == CharacterBase::EGroundState::OnGround;
        float rise = mover->GetLinearVelocity().GetY();
        // As in Jolt's sample, a character that is moving up has left the ground.
        if (grounded && rise < 0.1f) rise = input->jump;
        mover->SetLinearVelocity(Vec3(input->x, rise, input->z) + dt * gravity);
        mover->ExtendedUpdate(dt, gravity, crowd->update, {}, {}, {}, {}, crowd->scratch);
        ++input;
    }
}

void feet(const PeerCrowd* crowd, uint32_t index, float* out) {
    const CharacterVirtual& mover = *crowd->movers[index];
    Vec3 at = mover.GetPosition() + lift(mover);
    out[0] = at.GetX(), out[1] = at.GetY(), out[2] = at.GetZ();
}

}  // namespace

PEER_EXPORT const PeerCalls* jolt_calls() {
    static const PeerCalls calls = {load, unload, bytes, cast, gather, disperse, place, step, feet};
    return &calls;
}
