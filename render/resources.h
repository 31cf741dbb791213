// Copies of meshes, textures and records on the GPU. Each lasts as long as its original.
#pragma once

#include <map>
#include <memory>

#include "render/gl/programs.h"
#include "render/shot.h"

namespace tw {

struct GpuMesh {
    gl::VertexArray array;
    gl::Buffer vertices;
    gl::Buffer indices;
    GLenum primitive = GL_TRIANGLES;
    GLenum index_type = GL_UNSIGNED_SHORT;
    std::size_t index_count = 0;
    std::size_t copies = 1;  // Of a prototype.
};

class Resources {
public:
    explicit Resources(RenderStats& stats) : stats_(stats) {}

    // Frees what is no longer in use, and whatever the settings have outdated.
    void begin_shot(const RenderSettings& settings);

    const GpuMesh& mesh(const std::shared_ptr<const Mesh>& source,
                        Primitive primitive = Primitive::triangles);

    // Many copies of a prototype, each with its number in place of an anchor. Software OpenGL draws
    // this many times faster than it does tiny instances.
    const GpuMesh& repeated(const std::shared_ptr<const Mesh>& prototype,
                            GLenum primitive = GL_TRIANGLES);
    // With its own indices, unless there are `strips`.
    void upload(GpuMesh& gpu, const Mesh& mesh, std::span<const std::uint32_t> strips = {});

    void bind(gl::Unit unit, const std::shared_ptr<const Texture>& source);
    void bind(const std::shared_ptr<const Occlusion>& source);
    void bind(const std::shared_ptr<const Panorama>& source);

    // As a buffer of unsigned integers, four to a texel.
    template <class Record>
    void bind(gl::Unit unit, const std::shared_ptr<const Buffer<Record>>& source) {
        bind_records(unit, source, std::as_bytes(std::span(*source)));
    }

    gl::Programs programs;

    bool blends_mips = true;  // In the textures that are yet to be sent.

private:
    struct Records {
        gl::Buffer buffer;
        gl::Texture texture;
    };
    template <class T>
    using Cache = std::map<std::weak_ptr<const void>, T, std::owner_less<>>;

    void bind_records(gl::Unit unit, const std::shared_ptr<const void>& owner,
                      std::span<const std::byte> bytes);

    RenderStats& stats_;
    RenderSettings settings_;
    Cache<GpuMesh> meshes_;
    Cache<GpuMesh> prototypes_;  // Repeated.
    // By owner and address, as one owner may hold several lists.
    Cache<std::map<const void*, Records>> records_;
    Cache<gl::Texture> textures_;
};

}  // namespace tw
