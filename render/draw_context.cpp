#include "render/draw_context.h"

namespace tw {

// A forward-compatible context refuses wide lines. There, thin ones are drawn side by side.
void DrawContext::set_line_width(float width) {
    if (!has_wide_lines_)
        has_wide_lines_ =
            (gl::integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0;
    glLineWidth(has_wide_lines_ == true ? width : 1);
    line_repeats_ = has_wide_lines_ == true ? 1 : std::max(round_to_int(width), 1);
}

void DrawContext::draw(const GpuMesh& mesh, std::size_t first_index, std::size_t index_count,
                       std::span<const Instance> instances) {
    constexpr GLuint kFirstAttribute = 5;
    constexpr GLuint kAttributes = sizeof(Instance) / sizeof(Vec4);
    glBindVertexArray(mesh.array.id());
    gl::upload(GL_ARRAY_BUFFER, instance_buffer, std::as_bytes(instances), GL_STREAM_DRAW);
    for (GLuint i = 0; i < kAttributes; ++i) {
        glVertexAttribPointer(kFirstAttribute + i, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              gl::offset(i * sizeof(Vec4)));
        glVertexAttribDivisor(kFirstAttribute + i, 1);
        glEnableVertexAttribArray(kFirstAttribute + i);
    }
    gl::set_enabled(GL_PRIMITIVE_RESTART, mesh.primitive == GL_TRIANGLE_STRIP);
    glPrimitiveRestartIndex(~0U);
    const std::size_t index_size = mesh.index_type == GL_UNSIGNED_INT ? 4 : 2;
    const auto draw_once = [&] {
        glDrawElementsInstanced(mesh.primitive, static_cast<GLsizei>(index_count), mesh.index_type,
                                gl::offset(first_index * index_size),
                                static_cast<GLsizei>(instances.size()));
    };
    draw_once();
    if (line_repeats_ > 1) {
        glm::ivec4 viewport(0);
        glGetIntegerv(GL_VIEWPORT, &viewport.x);
        for (int repeat = 1; repeat < line_repeats_; ++repeat) {
            const int shift = repeat % 2 == 0 ? -repeat / 2 : (repeat + 1) / 2;
            for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
                glViewport(viewport.x + shift * way.x, viewport.y + shift * way.y, viewport.z,
                           viewport.w);
                draw_once();
            }
        }
        glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    }
    stats.indices += index_count * instances.size();
}

}  // namespace tw
