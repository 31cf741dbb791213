#include "render/resources.h"

#include "core/base/geometry/vertex_layout.h"
#include "render/adapter/quesa_uploads.h"

namespace tw {
namespace {

void describe_vertices() {
    for (GLuint location = 0; const auto& [format, components, offset] : kVertexDeclaration) {
        if (format == VertexFormat::unsigned32) {
            glVertexAttribIPointer(location, components, GL_UNSIGNED_INT, sizeof(Vertex),
                                   gl::offset(offset));
        } else {
            glVertexAttribPointer(location, components,
                                  format == VertexFormat::float32 ? GL_FLOAT : GL_BYTE, GL_TRUE,
                                  sizeof(Vertex), gl::offset(offset));
        }
        glEnableVertexAttribArray(location++);
    }
}

// Into a mip that has its size. A few rows at a time, as a copy of a whole atlas is slow to make.
void upload_premultiplied(GLint mip, const Image& image) {
    constexpr int kRowsAtOnce = 32;
    std::vector<Pixel> pixels;
    for (int y = 0; y < image.height; y += kRowsAtOnce) {
        const int rows = std::min(kRowsAtOnce, image.height - y);
        pixels.assign(&image.at(0, y), &image.at(0, y) + std::ptrdiff_t{rows} * image.width);
        premultiply(pixels);
        glTexSubImage2D(GL_TEXTURE_2D, mip, 0, y, image.width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                        pixels.data());
    }
}

}  // namespace

void Resources::begin_shot(const RenderSettings& settings) {
    const Outdated outdated = outdated_by(settings, std::exchange(settings_, settings));
    if (outdated.meshes) meshes_.clear();
    if (outdated.records) {
        prototypes_.clear();
        records_.clear();
    }
    if (outdated.textures) textures_.clear();
    const auto expired = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(meshes_, expired);
    std::erase_if(prototypes_, expired);
    std::erase_if(records_, expired);
    std::erase_if(textures_, expired);
}

void Resources::upload(GpuMesh& gpu, const Mesh& mesh, std::span<const std::uint32_t> strips) {
    glBindVertexArray(gpu.array.id());
    gl::upload(GL_ARRAY_BUFFER, gpu.vertices, std::as_bytes(std::span(mesh.vertices)));
    describe_vertices();
    const bool as_strips = !strips.empty();
    const std::span<const std::byte> indices =
        as_strips ? std::as_bytes(strips) : mesh.index_bytes();
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, gpu.indices, indices);
    gpu.primitive = as_strips ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    gpu.index_type = as_strips || mesh.has_wide_indices() ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    gpu.index_count = as_strips ? strips.size() : mesh.index_count();
    stats_.bytes_uploaded += mesh.vertices.size() * sizeof(Vertex) + indices.size();
}

const GpuMesh& Resources::mesh(const std::shared_ptr<const Mesh>& source, Primitive primitive) {
    const auto [entry, added] = meshes_.try_emplace(source);
    const bool triangles = primitive == Primitive::triangles;
    if (added)
        upload(entry->second, *source,
               triangles ? strips_for(settings_, *source) : std::vector<std::uint32_t>());
    if (!triangles) entry->second.primitive = primitive == Primitive::lines ? GL_LINES : GL_POINTS;
    return entry->second;
}

const GpuMesh& Resources::repeated(const std::shared_ptr<const Mesh>& prototype, GLenum primitive) {
    const auto [entry, added] = prototypes_.try_emplace(prototype);
    if (!added) return entry->second;
    constexpr std::size_t kVerticesABatch = 16384;
    GpuMesh& gpu = entry->second;
    gpu.copies = std::max<std::size_t>(1, kVerticesABatch / prototype->vertices.size());
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t copy = 0; copy < gpu.copies; ++copy) {
        for (std::size_t i = 0; i < prototype->index_count(); ++i)
            indices.push_back(vertices.size() + prototype->index(i));
        for (Vertex vertex : prototype->vertices) {
            vertex.anchor = copy;
            vertices.push_back(vertex);
        }
    }
    upload(gpu, Mesh(vertices, indices));
    gpu.primitive = primitive;
    return gpu;
}

void Resources::bind(gl::Unit unit, const std::shared_ptr<const Texture>& source) {
    const auto [entry, added] = textures_.try_emplace(source);
    gl::bind(unit, GL_TEXTURE_2D, entry->second);
    if (added) {
        const bool cut_out = source->kind == Texels::cut_out;
        const bool premultiplies = cut_out && settings_.premultiply_alpha;
        GLint mip = 0;
        for (const Image& own : source->mips) {
            glTexImage2D(GL_TEXTURE_2D, mip,
                         source->kind >= Texels::normals ? GL_RGBA8 : GL_SRGB8_ALPHA8, own.width,
                         own.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         premultiplies ? nullptr : own.cells.data());
            if (premultiplies) upload_premultiplied(mip, own);
            ++mip;
            stats_.bytes_uploaded += own.cells.size() * sizeof(Pixel);
        }
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, mip - 1);
        gl::set_sampling(GL_TEXTURE_2D,
                         blends_mips ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST,
                         cut_out ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    }
    gl::set_anisotropy(settings_.anisotropy);
}

void Resources::bind(const std::shared_ptr<const Occlusion>& source) {
    const auto [entry, added] = textures_.try_emplace(source);
    gl::bind(gl::Unit::occlusion, GL_TEXTURE_3D, entry->second);
    if (!added) return;
    constexpr int kSide = Occlusion::kSide;
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, kSide, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 source->cells.data());
    gl::set_sampling(GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
}

void Resources::bind(const std::shared_ptr<const Panorama>& source) {
    const auto [entry, added] = textures_.try_emplace(source);
    gl::bind(gl::Unit::colour, GL_TEXTURE_2D, entry->second);
    if (!added) return;
    const Grid<Vec3>& radiance = source->radiance;
    // This format saturates where half floats would overflow, as a sun's would.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB9_E5, radiance.width, radiance.height, 0, GL_RGB, GL_FLOAT,
                 radiance.cells.data());
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Resources::bind_records(gl::Unit unit, const std::shared_ptr<const void>& owner,
                             std::span<const std::byte> bytes) {
    const auto [entry, added] = records_[owner].try_emplace(owner.get());
    gl::bind(unit, GL_TEXTURE_BUFFER, entry->second.texture);
    if (!added) return;
    gl::upload(GL_TEXTURE_BUFFER, entry->second.buffer, bytes);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, entry->second.buffer.id());
    stats_.bytes_uploaded += bytes.size();
}

}  // namespace tw
