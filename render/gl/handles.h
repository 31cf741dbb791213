// OpenGL objects that delete themselves. Their context must be current when they do.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/math.h"

namespace tw::gl {

using Size = glm::ivec2;

// The object is made when it is first used.
template <auto& Generate, auto& Delete>
class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() {
        if (id_ != 0) Delete(1, &id_);
    }

    GLuint id() const {
        if (id_ == 0) Generate(1, &id_);
        return id_;
    }

private:
    mutable GLuint id_ = 0;
};

using Buffer = Handle<glGenBuffers, glDeleteBuffers>;
using Texture = Handle<glGenTextures, glDeleteTextures>;
using VertexArray = Handle<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;

// Leaves the buffer bound.
inline void upload(GLenum target, const Buffer& buffer, std::span<const std::byte> bytes,
                   GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage);
}

// For the bound texture.
inline void set_sampling(GLenum target, GLint filter, GLint wrap) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, wrap);
}

inline bool is_software() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
        .starts_with("llvmpipe");
}

// Mesa's software filter takes twenty times as long over a crown. There a finer mip is read
// instead, and the picture's samples do the averaging.
inline void set_anisotropy(float anisotropy) {
    if (GLAD_GL_EXT_texture_filter_anisotropic == 0 || is_software()) {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -std::log2(anisotropy) / 2);
    } else {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
}

inline GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

inline void set_enabled(GLenum capability, bool enabled) {
    enabled ? glEnable(capability) : glDisable(capability);
}

// OpenGL takes offsets into buffers as pointers.
inline const void* offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace tw::gl
