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

}  // namespace tw
