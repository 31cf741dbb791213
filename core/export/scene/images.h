// An export's textures, as files of the size asked for.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include "core/base/image/mipmaps.h"
#include "core/base/progress.h"
#include "core/files/files.h"

namespace tw {

struct ExportImage {
    // What is made of the texture.
    enum class Form {
        plain,
        opacity,  // Its alpha alone.
        veining,  // Its alpha, in all four channels.
        cavity,   // The shade in the hollows of a height map.
        grey,     // What is left when its colour has gone to the vertices.
        whole,    // A normal map with the depth in its alpha.
    };

    std::string name;  // Such as "bark_normal".
    std::shared_ptr<const Texture> texture;
    int most_side;
    std::optional<float> translucency;  // Of leaves.
    Form form = Form::plain;
    bool is_shared = false;  // It is the same for every LOD and seed.
    bool is_green_down = false;
    bool is_webp = false;

    ExportImage opacity() const {
        return {name + "_opacity", texture, most_side, std::nullopt, Form::opacity, is_shared};
    }
    // For an image that is written beside the mesh.
    std::string file_name(const Path& mesh) const {
        return fmt::format("{}.{}.{}", companion_name(mesh.filename()), name,
                           is_webp ? "webp" : "png");
    }
    // The same, with a hash of its pixels, so that it replaces no other picture.
    std::string unique_file_name(const Path& mesh) const;
    // The mip that fits.
    const Image& fitting() const;
    // For vertices, each of which stands for the whole patch around it.
    const Image& blurred() const;
    // Of that, in linear light, and as bright as the file's texture would be.
    Vec3 colour_near(Vec2 uv) const;
    Image pixels() const;
    std::string encoded() const;
    bool operator==(const ExportImage&) const = default;
};

// Remembers the files of shared images, so that each is encoded once for all LODs and seeds. Any
// thread may use it.
class ImageEncoder {
public:
    // In parallel. Those that are left when the work is cancelled stay empty.
    std::vector<std::string> encode(std::span<const ExportImage> images, const Progress& progress);

private:
    std::string encoded(const ExportImage& image);

    std::mutex mutex_;
    std::vector<std::pair<ExportImage, std::string>> known_;
};

}  // namespace tw
