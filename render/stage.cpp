#include "render/stage.h"

namespace tw {

void Stage::draw(const GpuMesh& mesh, std::size_t first_index, std::size_t index_count,
                 std::span<const Instance> instances) {
    constexpr GLuint kFirstAttribute = 5;
    constexpr GLuint kAttributes = sizeof(Instance) / sizeof(Vec4);
    glBindVertexArray(mesh.array.id());
    gl::upload(GL_ARRAY_BUFFER, instance_buffer, std::as_bytes(instances));
    for (GLuint i = 0; i < kAttributes; ++i) {
        glVertexAttribPointer(kFirstAttribute + i, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              gl::offset(i * sizeof(Vec4)));
        glVertexAttribDivisor(kFirstAttribute + i, 1);
        glEnableVertexAttribArray(kFirstAttribute + i);
    }
    gl::set_enabled(GL_PRIMITIVE_RESTART, mesh.primitive == GL_TRIANGLE_STRIP);
    glPrimitiveRestartIndex(~0U);
    const std::size_t index_size = mesh.index_type == GL_UNSIGNED_INT ? 4 : 2;
    glDrawElementsInstanced(mesh.primitive, static_cast<GLsizei>(index_count), mesh.index_type,
                            gl::offset(first_index * index_size),
                            static_cast<GLsizei>(instances.size()));
    stats.indices += index_count * instances.size();
}

std::vector<Batch> batches_of(const Shot& shot) {
    std::vector<Batch> batches;
    for (const Planting& planting : shot.composition.plantings) {
        const Tree& tree = *planting.tree;
        std::vector<DrawCall> calls = tree.geometry.lods[0].draw_calls;
        if (shot.quality.draft && !tree.draft_bark.empty()) {
            std::erase_if(calls, [](const DrawCall& call) { return !call.instances; });
            calls.insert(calls.begin(), tree.draft_bark.begin(), tree.draft_bark.end());
        }
        if (!shot.composition.show_leaves) {
            std::erase_if(
                calls, [](const DrawCall& call) { return call.state.surface == Surface::leaves; });
        }
        auto instances = std::make_shared<std::vector<Instance>>();
        for (const Placement& at : *planting.placements) {
            instances->push_back(
                {at.position, at.scale, {at.turn.x, at.turn.y, at.turn.z, at.turn.w}});
        }
        batches.push_back({planting.tree, std::move(calls), std::move(instances)});
    }
    return batches;
}

}  // namespace tw
