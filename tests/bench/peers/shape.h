// The sail that `hardyards-bench shape` prints.
#pragma once

#include <cstdlib>
#include <fstream>
#include <vector>

struct SailShape {
    struct Node {
        float x, y, z, inverse_mass;
    };
    struct Spring {
        unsigned a, b;
        float stiffness;
    };
    struct Triangle {
        unsigned a, b, c;
    };

    // Far enough that no two sails ever meet in a broad phase.
    static constexpr float spacing = 20;
    static constexpr float tick_seconds = 1.0f / 60;

    int copies = 0;
    float wind[3] = {};
    std::vector<Node> nodes;
    std::vector<Spring> springs; // Sorted by colour: neighbours in this list share no node.
    std::vector<Triangle> triangles;

    explicit SailShape(const char *path) {
        std::ifstream file(path);
        file.exceptions(std::ios::failbit);
        size_t node_count = 0, spring_count = 0, triangle_count = 0;
        file >> copies >> wind[0] >> wind[1] >> wind[2];
        file >> node_count >> spring_count >> triangle_count;
        nodes.resize(node_count);
        springs.resize(spring_count);
        triangles.resize(triangle_count);
        for (Node &node : nodes) {
            file >> node.x >> node.y >> node.z >> node.inverse_mass;
        }
        for (Spring &spring : springs) {
            file >> spring.a >> spring.b >> spring.stiffness;
        }
        for (Triangle &triangle : triangles) {
            file >> triangle.a >> triangle.b >> triangle.c;
        }
    }

    // A sail that never moved, or that blew up, was not simulated, and its time means nothing.
    static int exit_status(float distance_moved) {
        return distance_moved > 1e-4f && distance_moved < spacing / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
    }

    size_t middle_node() const {
        return triangles[triangles.size() / 2].a;
    }
};
