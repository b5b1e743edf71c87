// Jolt's soft bodies on one thread: jolt SHAPE_FILE ITERATIONS stock|colour
#include "../contestants/turns.h"
#include "shape.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>
#include <string>

using namespace JPH;

namespace {

struct Scene {
    PhysicsSystem system;
    std::vector<Body *> sails;
};

SoftBodyMotionProperties &cloth_of(Body *sail) {
    return *static_cast<SoftBodyMotionProperties *>(sail->GetMotionProperties());
}

// Faces only serve collisions, which are not wanted, so Jolt is spared them.
Ref<SoftBodySharedSettings> cut_cloth(const SailShape &shape, bool by_colour) {
    Ref<SoftBodySharedSettings> cloth = new SoftBodySharedSettings;
    for (const SailShape::Node &node : shape.nodes) {
        cloth->mVertices.emplace_back(Float3(node.x, node.y, node.z), Float3(0, 0, 0),
                                      node.inverse_mass);
    }
    for (const SailShape::Spring &spring : shape.springs) {
        cloth->mEdgeConstraints.emplace_back(spring.a, spring.b, 1 / spring.stiffness);
    }
    cloth->CalculateEdgeLengths();
    Array<SoftBodySharedSettings::Edge> coloured = cloth->mEdgeConstraints;
    cloth->Optimize();
    // A cloth this small is one group of constraints, so any order within it is valid.
    if (by_colour) {
        cloth->mEdgeConstraints = coloured;
    }
    return cloth;
}

// CustomUpdate is Jolt's lightest path: no job system, islands or broad-phase upkeep.
int tick(void *context) {
    Scene &scene = *static_cast<Scene *>(context);
    for (Body *sail : scene.sails) {
        cloth_of(sail).CustomUpdate(SailShape::tick_seconds, *sail, scene.system);
    }
    return static_cast<int>(scene.sails.size());
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 4) {
        return EXIT_FAILURE;
    }
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    const SailShape shape(argv[1]);
    BroadPhaseLayerInterfaceTable layers(1, 1);
    ObjectVsBroadPhaseLayerFilter layer_filter;
    ObjectLayerPairFilter pair_filter;
    Scene scene;
    scene.system.Init(shape.copies, 0, shape.copies, shape.copies, layers, layer_filter,
                      pair_filter);
    Ref<SoftBodySharedSettings> cloth = cut_cloth(shape, std::string(argv[3]) == "colour");
    for (int i = 0; i < shape.copies; i++) {
        SoftBodyCreationSettings settings(cloth, RVec3(SailShape::spacing * i, 0, 0),
                                          Quat::sIdentity(), 0);
        settings.mNumIterations = std::stoi(argv[2]);
        settings.mUpdatePosition = false;
        scene.sails.push_back(scene.system.GetBodyInterface().CreateSoftBody(settings));
    }
    turns_take(tick, &scene);

    const SailShape::Node &start = shape.nodes[shape.middle_node()];
    Vec3 end = cloth_of(scene.sails[0]).GetVertex(shape.middle_node()).mPosition;
    return SailShape::exit_status((end - Vec3(start.x, start.y, start.z)).Length());
}
