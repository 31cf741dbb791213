#include "core/structure/climber/territory.h"

namespace tw {
namespace {

bool is_under_any(std::span<const BrushCover> covers, Vec3 point) {
    return std::ranges::any_of(covers,
                               [&](const BrushCover& cover) { return cover.at(point) > 0; });
}

}  // namespace

Territory::Territory(const VineSite& site, float spacing)
    : around_(site.around), spacing_(spacing) {
    for (const Stroke& stroke : site.strokes) {
        if (stroke.brush == Brush::bar) barred_.emplace_back(stroke);
        if (stroke.brush != Brush::invite) continue;
        invited_.emplace_back(stroke);
        regions_.push_back(&stroke.path);
    }
}

bool Territory::bars(Vec3 point) const {
    return is_under_any(barred_, point) ||
           std::ranges::any_of(around_.bodies, [&](const Body& body) {
               return body.is_in_the_way() && !body.shape().is_touched() &&
                      body.bounds().distance_to(point) < spacing_ &&
                      body.distance(point) < spacing_;
           });
}

bool Territory::welcomes(Vec3 point) const {
    return (invited_.empty() || is_under_any(invited_, point)) &&
           (around_.feet.empty() || !around_.confines() || around_.crown_distance(point) < 0);
}

std::optional<Vec3> Territory::invitation(Vec3 point, std::size_t index) const {
    if (regions_.empty()) return std::nullopt;
    return *std::ranges::min_element(*regions_[index % regions_.size()], {},
                                     [&](Vec3 own) { return glm::distance(own, point); });
}

// The grid is turned, so that no wall lies along its planes.
Key Territory::cell_of(Vec3 point) const {
    constexpr glm::mat3 kTurn(0.8F, 0.36F, -0.48F, -0.6F, 0.48F, -0.64F, 0, 0.8F, 0.6F);
    constexpr float kMostCells = 1e6F;
    const glm::uvec3 cell =
        glm::ivec3(glm::floor(glm::clamp(kTurn * point / spacing_, -kMostCells, kMostCells)));
    return derive(derive(cell.x, 0, cell.y), 0, cell.z);
}

}  // namespace tw
