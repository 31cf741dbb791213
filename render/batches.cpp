#include "render/batches.h"

#include <map>

#include "core/base/geometry/frustum.h"
#include "core/lod/billboards.h"
#include "core/scene/lod_select.h"
#include "core/scene/set_in_view.h"
#include "render/forms_in_view.h"

namespace tw {
namespace {

// A LOD, and for a billboard or imposter its view.
struct Choice {
    int lod;
    int view = 0;
    bool fades = false;

    auto operator<=>(const Choice&) const = default;
};

using Buckets = std::map<Choice, std::vector<Instance>>;

// Shares one tree's pixels out among the things that show it.
class FadeSplitter {
public:
    FadeSplitter(const Transform& at, Buckets& buckets)
        : instance_(Instance::at(at)), buckets_(buckets) {
        instance_.fade = Vec4(0);
    }

    void add(Choice choice, float share) {
        if (share <= 0) return;
        instance_.fade = {instance_.fade.y, instance_.fade.y + share, 0, 0};
        choice.fades = share < 1;
        buckets_[choice].push_back(instance_);
    }

private:
    Instance instance_;
    Buckets& buckets_;
};

// Of the camera, in the tree's own axes and in degrees.
struct Bearing {
    float azimuth;
    float elevation;
    float blend;  // Between neighbouring pictures.
};

Bearing bearing_of(Vec3 to_eye, const Transform& at, bool is_in_crowd) {
    // Each picture of a blend costs as much as a whole one, and a crowd hides a quick change.
    constexpr float kBlendInCrowd = 0.15F;
    const Vec3 way = glm::conjugate(at.rotation) * to_eye;
    return {std::atan2(way.x, way.z) / kDegree,
            std::atan2(way.y, std::hypot(way.x, way.z)) / kDegree,
            is_in_crowd ? kBlendInCrowd : kUsualBlend};
}

void add_lod(FadeSplitter& splitter, const Geometry& geometry, int lod, Bearing bearing,
             float share) {
    if (!geometry.is_pictured(lod)) {
        splitter.add({lod}, share);
        return;
    }
    const float from_above = smoothstep(40, 60, std::abs(bearing.elevation));
    for (const ViewShare& side : nearest_bearings(bearing.azimuth, bearing.blend))
        splitter.add({lod, side.index}, share * side.share * (1 - from_above));
    splitter.add({lod, Billboards::kAround}, share * from_above);
}

LodBlend blend_of(const Shot& shot, const Planting& planting, float own_distance) {
    const Geometry& geometry = planting.tree->geometry;
    if (shot.composition.settings.view == View::degraded && planting.transforms->size() == 1)
        return {};
    if (planting.lod) return {std::min(*planting.lod, geometry.lod_count() - 1)};
    LodBlend blend = lod_at(geometry, shot.composition.settings,
                            shot.composition.lod_distance(*planting.tree, own_distance));
    // A draft of a crowd cannot afford the full tree.
    if (shot.quality.draft && planting.transforms->size() > 1 &&
        blend.lod < std::ssize(geometry.lods) - 1)
        blend = {static_cast<int>(geometry.lods.size()) - 1};
    return blend;
}

float distance_of_lone(const Shot& shot, const Planting& planting) {
    if (!shot.camera.given) return shot.composition.distance.value_or(shot.camera.distance);
    const Transform& at = planting.transforms->front();
    return glm::distance(shot.camera.eye(), at.to_world(planting.tree->geometry.bounds.centre())) /
           at.scale;
}

// Returns the LOD that shows most of it, if any does.
std::optional<int> add_tree(const Shot& shot, const Planting& planting, const Transform& at,
                            Vec3 to_eye, Imposters& imposters, Buckets& buckets) {
    const RenderSettings& settings = shot.composition.settings;
    const Geometry& geometry = planting.tree->geometry;
    const float distance = shot.composition.distance.value_or(glm::length(to_eye));
    const bool automatic = !planting.lod && settings.view != View::degraded;
    const float shown = automatic ? 1 - fade_before(settings, settings.max_distance, distance) : 1;
    if (shown <= 0) return std::nullopt;
    const float pictured = automatic && geometry.billboards && !geometry.billboards->lies_on_set
                               ? fade_before(settings, settings.imposter_range, distance)
                               : 0;
    const LodBlend blend = blend_of(shot, planting, distance / at.scale);
    const Bearing bearing = bearing_of(to_eye, at, planting.transforms->size() > 1);

    FadeSplitter splitter(at, buckets);
    add_lod(splitter, geometry, blend.lod, bearing, shown * (1 - pictured) * (1 - blend.fade));
    add_lod(splitter, geometry, blend.lod + 1, bearing, shown * (1 - pictured) * blend.fade);
    for (const ViewShare& ring : nearest_rings(bearing.elevation, bearing.blend)) {
        for (const ViewShare& side : nearest_bearings(bearing.azimuth, bearing.blend)) {
            const float share = shown * pictured * ring.share * side.share;
            const int view = ring.index * Billboards::kAround + side.index;
            if (share > 0 && imposters.find(planting.tree, view) != nullptr) {
                splitter.add({geometry.lod_count(), view}, share);
            } else if (share > 0) {
                add_lod(splitter, geometry, geometry.lod_count() - 1, bearing, share);
            }
        }
    }
    return pictured > 0.5F ? geometry.lod_count() : blend.lod + (blend.fade > 0.5F ? 1 : 0);
}

}  // namespace

Sphere shadowed_region(const Shot& shot) {
    const std::vector<Planting>& plantings = shot.composition.plantings;
    if (!shot.composition.is_crowd()) {
        Box bounds = shot.composition.bounds();
        if (!shot.transparent) bounds.add(scenery_bounds(shot.composition));
        return {bounds.centre(), bounds.radius()};
    }
    // Coarse steps let the shadows be kept while the camera moves a little.
    const float tree = plantings[0].tree->geometry.radius *
                       (shot.camera.given ? plantings[0].transforms->front().scale : 1);
    const float radius = std::exp2(
        std::ceil(2 * std::log2(std::clamp(1.2F * shot.camera.distance, 4 * tree, 14 * tree))) / 2);
    const Vec3 centre = glm::round(shot.camera.target * (4 / radius)) * (radius / 4);
    // A host's ground may be anywhere.
    return {shot.camera.given ? centre : Vec3(centre.x, tree, centre.z), radius};
}

std::vector<Part> Batcher::parts_of(const Shot& shot, const TreePtr& tree, int lod) {
    std::vector<Part> parts = tree->geometry.lods[lod].parts;
    if (lod == 0 && shot.composition.settings.view == View::degraded) {
        const float range = shot.composition.distance.value_or(shot.camera.distance);
        const Degradation wanted = degradation_at(
            calibrated_range(range, shot.size.y, shot.camera.field_of_view), tree->document);
        if (degraded_tree_.lock() != tree || degradation_ != wanted)
            degraded_ = degraded(*tree, wanted);
        degraded_tree_ = tree;
        degradation_ = wanted;
        parts = degraded_.parts;
    } else if (lod == 0 && shot.quality.draft && !tree->coarse_bark.empty()) {
        std::erase_if(parts, [](const Part& part) { return !part.placements; });
        parts.insert(parts.begin(), tree->coarse_bark.begin(), tree->coarse_bark.end());
    }
    for (Part& part : parts) {
        if (shot.quality.draft) part = part.in_form(std::max<int>(part.form, Forms::kLightest));
    }
    if (!shot.composition.show_leaves && (tree->leaf_count() > 0 || !tree->clumps.empty()))
        std::erase_if(parts, [](const Part& part) { return part.is_foliage(); });
    return parts;
}

std::vector<Batch> Batcher::visible(const Shot& shot, RenderStats& stats) {
    const Frustum frustum(shot.to_clip());
    const Vec3 eye = shot.camera.eye();
    std::vector<Batch> batches;
    stats.trees_by_lod.clear();
    imposters.begin_frame(shot.composition.settings.imposter_resolution);
    for (const Planting& planting : shot.composition.plantings) {
        const Geometry& geometry = planting.tree->geometry;
        stats.trees_by_lod.resize(
            std::max<std::size_t>(stats.trees_by_lod.size(), geometry.lod_count() + 1));
        Buckets buckets;
        for (const Transform& at : *planting.transforms) {
            const Vec3 centre = at.to_world(geometry.bounds.centre());
            // The margin is for wind.
            if (!frustum.sees(centre, 1.3F * geometry.radius * at.scale)) continue;
            if (const auto lod = add_tree(shot, planting, at, eye - centre, imposters, buckets))
                ++stats.trees_by_lod[*lod];
        }
        for (auto& [choice, instances] : buckets) {
            std::ranges::sort(instances, {}, [&](const Instance& one) {
                return glm::dot(one.position - eye, one.position - eye);
            });
            Batch batch{planting.tree,
                        {},
                        std::make_shared<std::vector<Instance>>(std::move(instances)),
                        choice.lod,
                        choice.fades};
            if (choice.lod == geometry.lod_count()) {
                const Imposter& imposter = *imposters.find(planting.tree, choice.view);
                batch.parts = {imposter.part};
                batch.imposter_material.emplace(imposter.material).leaf_optics =
                    planting.tree->material(geometry.billboards->horizontal).leaf_optics;
            } else if (geometry.is_billboard(choice.lod) && !geometry.is_pictured(choice.lod)) {
                batch.parts = geometry.lod(choice.lod).parts;
            } else if (geometry.is_billboard(choice.lod)) {
                batch.parts = {choice.view == Billboards::kAround
                                   ? geometry.billboards->horizontal
                                   : geometry.billboards->vertical[choice.view]};
            } else {
                batch.parts = parts_of(shot, planting.tree, choice.lod);
                if (choice.lod == 0 && planting.transforms->size() == 1)
                    batch.parts = forms_in_view(batch.parts, shot, planting.transforms->front());
            }
            batches.push_back(std::move(batch));
        }
    }
    std::ranges::stable_sort(batches, {}, &Batch::lod);
    return batches;
}

std::vector<Batch> Batcher::casters(const Shot& shot) {
    const Sphere region = shadowed_region(shot);
    std::vector<Batch> batches;
    for (const Planting& planting : shot.composition.plantings) {
        const Geometry& geometry = planting.tree->geometry;
        const int last = static_cast<int>(geometry.lods.size()) - 1;
        if (shot.composition.is_mixed && planting.tree->document.scene.shadow != Shadow::cast)
            continue;
        // A crowd's shadows are small, and stay put as the camera moves.
        LodBlend blend = planting.transforms->size() == 1
                             ? blend_of(shot, planting, distance_of_lone(shot, planting))
                             : LodBlend{last};
        if (blend.lod >= last) blend = {last};
        Buckets buckets;
        for (const Transform& at : *planting.transforms) {
            if (glm::distance(at.to_world(geometry.bounds.centre()), region.centre) >
                region.radius + 3 * geometry.radius * at.scale)
                continue;
            FadeSplitter splitter(at, buckets);
            splitter.add({blend.lod}, 1 - blend.fade);
            splitter.add({blend.lod + 1}, blend.fade);
        }
        for (auto& [choice, instances] : buckets) {
            std::vector<Part> parts = parts_of(shot, planting.tree, choice.lod);
            // A leaf must not be shaded by a cruder form of itself.
            if (choice.lod == 0 && shot.shadow_focus())
                parts = forms_in_view(parts, shot, planting.transforms->front(), Unseen::kept);
            batches.push_back({planting.tree, std::move(parts),
                               std::make_shared<std::vector<Instance>>(std::move(instances)),
                               choice.lod, choice.fades});
        }
    }
    return batches;
}

}  // namespace tw
