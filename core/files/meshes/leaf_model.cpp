#include "core/files/meshes/leaf_model.h"

#include <map>

#include "core/base/image/paint.h"
#include "core/base/limits.h"

namespace tw {
namespace {

// Of a strip's width, on each side, so that filtering brings in no other strip.
constexpr float kStripMargin = 0.125F;

// The materials that are used, each of which gets a strip of the texture.
std::vector<int> strips_of(const Model& model, const LeafLook& look) {
    std::vector<int> used = model.material_of;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    const auto is_painted = [&](int index) {
        return index >= 0 && model.materials[index].is_painted();
    };
    return look.image.empty() && std::ranges::any_of(used, is_painted) ? used : std::vector<int>();
}

// A leaf whose faces name no material wears its file's first picture.
Result<Model> load_with_first_picture(const LeafLook& look) {
    Result<Model> model = load_model(look.mesh, kMostLeafMeshTriangles);
    if (!model || std::ranges::max(model->material_of) >= 0) return model;
    const auto pictured = std::ranges::find_if(
        model->materials, [](const ModelMaterial& own) { return !own.maps.colour.empty(); });
    if (pictured != model->materials.end())
        std::ranges::fill(model->material_of, pictured - model->materials.begin());
    return model;
}

Mesh laid_in_strips(const Model& model, std::span<const int> strips) {
    std::map<std::pair<std::uint32_t, int>, std::uint32_t> known;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::size_t corner = 0; corner < model.mesh.index_count(); ++corner) {
        const std::uint32_t index = model.mesh.index(corner);
        const int material = model.material_of[corner / 3];
        const auto [entry, is_new] = known.try_emplace({index, material}, vertices.size());
        indices.push_back(entry->second);
        if (!is_new) continue;
        float& across = vertices.emplace_back(model.mesh.vertices[index]).uv.x;
        const auto strip = static_cast<float>(std::ranges::find(strips, material) - strips.begin());
        across = (strip + mix(kStripMargin, 1 - kStripMargin, across)) /
                 static_cast<float>(strips.size());
    }
    return {vertices, indices};
}

Scan joined_strips(std::span<const Scan> strips, int side) {
    const auto join = [&](const auto& pixel_at) {
        return paint(side, side, [&](int x, int y) {
            const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
            const float across = uv.x * static_cast<float>(strips.size());
            return pixel_at(
                strips[static_cast<std::size_t>(across)],
                Vec2((glm::fract(across) - kStripMargin) / (1 - 2 * kStripMargin), uv.y));
        });
    };
    Scan whole{.colour = join([](const Scan& scan, Vec2 uv) { return scan.colour.nearest(uv); }),
               .has_roughness = std::ranges::any_of(strips, &Scan::has_roughness)};
    if (std::ranges::any_of(strips, [](const Scan& scan) { return scan.surface.has_value(); })) {
        whole.surface = join([](const Scan& scan, Vec2 uv) {
            return scan.surface ? scan.surface->nearest(uv) : Pixel{encode_normal({0, 0, 1}), 255};
        });
    }
    return whole;
}

}  // namespace

Result<LeafModel> load_leaf_model(const LeafLook& look, std::string_view key, Warnings& warnings) {
    Result<Model> model = load_with_first_picture(look);
    if (!model) return model.error();
    for (const std::string& warning : look.image.empty() ? model->warnings : Warnings())
        warnings.push_back(fmt::format("{}: {}", key, warning));
    // A leaf has only its quarter of the texture.
    for (Vertex& vertex : model->mesh.vertices) vertex.uv = glm::clamp(vertex.uv, 0.F, 1.F);
    const std::vector<int> strips = strips_of(*model, look);
    std::vector<Scan> scans;
    for (const int index : strips) {
        ModelMaterial material = index < 0 ? ModelMaterial() : model->materials[index];
        if (index < 0 || !material.maps.colour.empty()) material.colour = look.colour;
        scans.push_back(scan_of(material, key, warnings));
    }
    if (scans.size() > 1)
        return LeafModel{laid_in_strips(*model, strips), joined_strips(scans, look.resolution)};
    return LeafModel{std::move(model->mesh),
                     scans.empty() ? std::nullopt : std::optional(std::move(scans[0]))};
}

}  // namespace tw
