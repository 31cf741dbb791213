// Sorts a shot's trees by what is drawn for each: culled, and at the LOD its distance calls for.
#pragma once

#include <memory>
#include <vector>

#include "core/lod/degradation.h"
#include "render/imposters.h"
#include "render/shot.h"

namespace tw {

// Where one tree stands, as the shaders take it.
struct Instance {
    Vec3 position;
    float scale;
    Vec4 quaternion;
    // It shows in the pixels whose dither lies between the first two.
    Vec4 fade{0, 1, 0, 0};

    static Instance at(const Transform& place) {
        return {place.position,
                place.scale,
                {place.rotation.x, place.rotation.y, place.rotation.z, place.rotation.w}};
    }
    Quat rotation() const { return {quaternion.w, quaternion.x, quaternion.y, quaternion.z}; }
};

// One tree at one level of detail, wherever it appears so.
struct Batch {
    TreePtr tree;
    std::vector<Part> parts;
    std::shared_ptr<const std::vector<Instance>> instances;
    int lod = 0;  // Imposters come after billboards.
    bool fades = false;
    std::optional<Material> imposter_material;

    const Material& material(const Part& part) const {
        return imposter_material ? *imposter_material : tree->material(part);
    }
};

// All of a small scene; of a forest, the part around what the camera looks at.
Sphere shadowed_region(const Shot& shot);

class Batcher {
public:
    // What the camera sees, finest LOD first. Counts the trees into `stats`.
    std::vector<Batch> visible(const Shot& shot, RenderStats& stats);
    // What casts shadows, seen or not. Pictures cannot, so the last mesh stands in for them.
    std::vector<Batch> casters(const Shot& shot);

    Imposters imposters;

private:
    std::vector<Part> parts_of(const Shot& shot, const TreePtr& tree, int lod);

    std::weak_ptr<const Tree> degraded_tree_;
    Degradation degradation_{};
    Lod degraded_;
};

}  // namespace tw
