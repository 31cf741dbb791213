// What the passes of one shot share.
#pragma once

#include "render/resources.h"
#include "render/schedule.h"

namespace tw {

// A placement as the shaders take it.
struct Instance {
    Vec3 position;
    float scale;
    Vec4 turn;
};

// One tree at one level of detail, wherever it appears so.
struct Batch {
    TreePtr tree;
    std::vector<DrawCall> calls;
    std::shared_ptr<const std::vector<Instance>> instances;
};

struct Stage {
    Shot shot;
    float target_scale = 1;  // Pixels of the target to one of the picture.
    std::vector<Batch> batches;
    RenderStats stats;
    Resources resources{stats};
    Schedule schedule;
    gl::Buffer instance_buffer;
    gl::VertexArray no_vertices;  // For shaders that make their own.

    // Draws part of a mesh's indices at each instance.
    void draw(const GpuMesh& mesh, std::size_t first_index, std::size_t index_count,
              std::span<const Instance> instances);
};

std::vector<Batch> batches_of(const Shot& shot);

}  // namespace tw
