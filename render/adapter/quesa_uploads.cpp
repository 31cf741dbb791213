#include "render/adapter/quesa_uploads.h"

#include <meshoptimizer.h>

namespace tw {

Outdated outdated_by(const RenderSettings& settings, const RenderSettings& before) {
    return {.meshes = !settings.cache_buffers || settings.triangle_strips != before.triangle_strips,
            .records = !settings.cache_buffers,
            .textures = settings.premultiply_alpha != before.premultiply_alpha};
}

std::vector<std::uint32_t> strips_for(const RenderSettings& settings, const Mesh& mesh) {
    if (!settings.triangle_strips) return {};
    std::vector<std::uint32_t> list(mesh.index_count());
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = mesh.index(i);
    std::vector<std::uint32_t> strips(meshopt_stripifyBound(list.size()));
    strips.resize(
        meshopt_stripify(strips.data(), list.data(), list.size(), mesh.vertices.size(), ~0U));
    return strips;
}

void premultiply(std::span<Pixel> pixels) {
    for (Pixel& pixel : pixels) {
        if (pixel.alpha == 0) pixel = {};
        if (pixel.alpha % 255 != 0)
            pixel.colour = to_srgb(to_linear(pixel.colour) * to_unit(pixel.alpha));
    }
}

}  // namespace tw
