#include "core/lod/thinning.h"

#include <map>
#include "core/geometry/geometry.h"
#include "core/geometry/simplify.h"

namespace tw {
namespace {

// A blade or a stalk is rows of vertices, each of which spreads about its own middle.
void widen(Mesh& mesh, float factor) {
    const std::vector<std::uint32_t> pieces = piece_of_each_vertex(mesh);
    std::map<std::pair<std::uint32_t, float>, Vec4> rows;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        rows.try_emplace({pieces[i], mesh.vertices[i].uv.y}, 0).first->second +=
            Vec4(mesh.vertices[i].position, 1);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Vec4 row = rows[{pieces[i], mesh.vertices[i].uv.y}];
        mesh.vertices[i].position = mix(Vec3(row) / row.w, mesh.vertices[i].position, factor);
    }
}

// Irrational steps take evenly from a spiral or from two ranks.
bool is_kept(std::size_t number, float share) {
    return glm::fract(0.5 + 0.4142135 * static_cast<double>(number)) < share;
}

// An organ of many blades loses some. Otherwise whole organs go.
Part thinned(Part part, float share, float most_widening) {
    constexpr float kLeastBlades = 3;
    const std::vector<std::uint32_t> pieces = piece_of_each_vertex(*part.mesh);
    std::vector<std::size_t> numbers(pieces.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        numbers[i] = pieces[i] == i ? count++ : numbers[pieces[i]];
    const float of_blades = std::clamp(kLeastBlades / static_cast<float>(count), share, 1.F);
    std::vector<std::uint32_t> indices = indices_of(*part.mesh);
    std::erase_if(indices,
                  [&](std::uint32_t vertex) { return !is_kept(numbers[vertex], of_blades); });
    const auto mesh = std::make_shared<Mesh>(part_of_mesh(*part.mesh, indices));
    const float blades_kept = std::max(mesh->area() / (part.mesh->area() + 1e-20F), share);
    // The few long stalks that bear many blades all stay.
    constexpr std::size_t kFewStalks = 40;
    const float of_organs =
        count == 1 && part.copies() < kFewStalks && share > 0.02F ? 1 : share / blades_kept;
    const auto placements = std::make_shared<Buffer<Placement>>();
    for (std::size_t copy = 0; copy < part.copies(); ++copy) {
        if (is_kept(copy, of_organs)) placements->push_back((*part.placements)[copy]);
    }
    widen(*mesh, std::min(1 / (blades_kept * of_organs), most_widening));
    part.mesh = mesh;
    part.placements = placements;
    return part;
}

}  // namespace

std::vector<Part> thinned(std::span<const Part> organs, std::size_t budget, float most_widening) {
    Lod kept;
    for (const Part& part : organs) kept.parts.push_back(part.in_form(Forms::kPlain));
    const std::vector<Part> plain = kept.parts;
    for (float share = 1; kept.triangle_count() > budget;) {
        share *=
            std::min(0.97F, static_cast<float>(budget) / static_cast<float>(kept.triangle_count()));
        std::ranges::transform(plain, kept.parts.begin(), [&](const Part& part) {
            return thinned(part, share, most_widening);
        });
    }
    std::erase_if(kept.parts, [](const Part& part) { return part.triangle_count() == 0; });
    return kept.parts;
}

}  // namespace tw
