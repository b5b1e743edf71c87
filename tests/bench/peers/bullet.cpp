// Bullet's soft bodies in the wind, on one thread: bullet SHAPE_FILE ITERATIONS
#include "../contestants/turns.h"
#include "shape.h"

#include <BulletSoftBody/btSoftBody.h>
#include <memory>
#include <string>

namespace {

using Sails = std::vector<std::unique_ptr<btSoftBody>>;

std::unique_ptr<btSoftBody> hang(const SailShape &shape, btSoftBodyWorldInfo &world,
                                 int iterations) {
    std::vector<btVector3> positions;
    std::vector<btScalar> masses;
    for (const SailShape::Node &node : shape.nodes) {
        positions.emplace_back(node.x, node.y, node.z);
        masses.push_back(node.inverse_mass > 0 ? 1 / node.inverse_mass : 0);
    }
    auto sail =
        std::make_unique<btSoftBody>(&world, positions.size(), positions.data(), masses.data());
    for (const SailShape::Spring &spring : shape.springs) {
        sail->appendLink(spring.a, spring.b);
    }
    for (const SailShape::Triangle &triangle : shape.triangles) {
        sail->appendFace(triangle.a, triangle.b, triangle.c);
    }
    sail->m_cfg.piterations = iterations;
    sail->m_cfg.collisions = 0;
    sail->m_cfg.aeromodel = btSoftBody::eAeroModel::F_TwoSided;
    sail->m_cfg.kDG = 0.1f;
    sail->setWindVelocity(btVector3(shape.wind[0], shape.wind[1], shape.wind[2]));
    return sail;
}

// What Bullet's own soft-body solver calls, without a world's collision passes around it.
int tick(void *context) {
    Sails &sails = *static_cast<Sails *>(context);
    for (auto &sail : sails) {
        sail->predictMotion(SailShape::tick_seconds);
        sail->solveConstraints();
        sail->integrateMotion();
    }
    return static_cast<int>(sails.size());
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) {
        return EXIT_FAILURE;
    }
    const SailShape shape(argv[1]);
    btSoftBodyWorldInfo world;
    Sails sails;
    for (int i = 0; i < shape.copies; i++) {
        sails.push_back(hang(shape, world, std::stoi(argv[2])));
    }
    turns_take(tick, &sails);

    const SailShape::Node &start = shape.nodes[shape.middle_node()];
    btVector3 end = sails[0]->m_nodes[shape.middle_node()].m_x;
    return SailShape::exit_status(end.distance(btVector3(start.x, start.y, start.z)));
}
