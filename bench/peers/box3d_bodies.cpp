// Props in Box3D, which has no kinematic way to move a turning shape. They are dynamic bodies with
// no friction, in a world of their own, and their velocities are set before every step.
#include "box3d_mesh.h"

#include <vector>

namespace {

constexpr int SUBSTEPS = 4;
// The least upward part of the normal of a contact that a body can jump from.
constexpr float WALKABLE = 0.7071f;
// A contact's points may be this far apart, in metres, and still count as touching.
constexpr float TOUCHING = 0.02f;

struct Body {
    b3BodyId id;
    b3Vec3 spin;
};

}  // namespace

struct PeerBodies {
    b3WorldId world;
    b3MeshData* mesh;
    float dt;
    std::vector<Body> bodies;
    std::vector<b3ContactData> contacts;
};

namespace {

b3ShapeDef frictionless() {
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = 0.0f;
    return shape;
}

PeerBodies* create(const PeerMesh* level, float gravity, float dt) {
    // Without their neighbours, the triangles' inner edges would trip a sliding body.
    b3MeshData* mesh = create_mesh(*level, true);
    if (mesh == nullptr) return nullptr;
    b3WorldDef world = b3DefaultWorldDef();
    world.gravity = {0.0f, -gravity, 0.0f};
    auto* all = new PeerBodies{b3CreateWorld(&world), mesh, dt, {}, {}};
    b3BodyDef body = b3DefaultBodyDef();
    b3ShapeDef shape = frictionless();
    b3CreateMeshShape(b3CreateBody(all->world, &body), &shape, mesh, {1.0f, 1.0f, 1.0f});
    return all;
}

void destroy(PeerBodies* all) {
    b3DestroyWorld(all->world);
    b3DestroyMesh(all->mesh);
    delete all;
}

void add_body(PeerBodies* all, const float* position, const float* spin) {
    b3BodyDef body = b3DefaultBodyDef();
    body.type = b3_dynamicBody;
    body.position = vec(position);
    all->bodies.push_back({b3CreateBody(all->world, &body), vec(spin)});
}

bool add_part(PeerBodies* all, const float* corners, uint32_t count) {
    std::vector<b3Vec3> points;
    for (uint32_t i = 0; i < count; ++i) points.push_back(vec(corners + 3 * i));
    b3HullData* hull = b3CreateHull(points.data(), int(count), int(count));
    if (hull == nullptr) return false;
    b3ShapeDef shape = frictionless();
    b3CreateHullShape(all->bodies.back().id, &shape, hull);
    b3DestroyHull(hull);
    return true;
}

void place(PeerBodies* all, uint32_t index, const float* position) {
    b3BodyId body = all->bodies[index].id;
    b3Body_SetTransform(body, vec(position), b3Body_GetRotation(body));
    b3Body_SetLinearVelocity(body, b3Vec3_zero);
}

// `up` is the sign that makes the manifold's normal point at the body.
bool supports(const b3Manifold& manifold, float up) {
    if (up * manifold.normal.y < WALKABLE) return false;
    for (int i = 0; i < manifold.pointCount; ++i) {
        if (manifold.points[i].separation < TOUCHING) return true;
    }
    return false;
}

bool is_grounded(PeerBodies& all, b3BodyId body) {
    all.contacts.resize(b3Body_GetContactCapacity(body));
    all.contacts.resize(b3Body_GetContactData(body, all.contacts.data(), int(all.contacts.size())));
    for (const b3ContactData& contact : all.contacts) {
        b3BodyId owner = b3Shape_GetBody(contact.shapeIdB);
        float up = B3_ID_EQUALS(owner, body) ? 1.0f : -1.0f;
        for (int i = 0; i < contact.manifoldCount; ++i) {
            if (supports(contact.manifolds[i], up)) return true;
        }
    }
    return false;
}

void step(PeerBodies* all, const PeerInput* input) {
    for (const Body& body : all->bodies) {
        float rise = b3Body_GetLinearVelocity(body.id).y;
        if (input->jump > 0.0f && is_grounded(*all, body.id)) rise = input->jump;
        b3Body_SetLinearVelocity(body.id, {input->x, rise, input->z});
        b3Body_SetAngularVelocity(body.id, body.spin);
        ++input;
    }
    b3World_Step(all->world, all->dt, SUBSTEPS);
}

PeerPose pose(const PeerBodies* all, uint32_t index) {
    b3Vec3 at = b3Body_GetPosition(all->bodies[index].id);
    b3Quat rotation = b3Body_GetRotation(all->bodies[index].id);
    return {{at.x, at.y, at.z}, {rotation.v.x, rotation.v.y, rotation.v.z, rotation.s}};
}

}  // namespace

PEER_EXPORT const PeerBodyCalls* box3d_body_calls() {
    static const PeerBodyCalls calls = {create, destroy, add_body, add_part, place, step, pose};
    return &calls;
}
