// Where one flower stands and how far it has opened, which all its whorls share.
#pragma once

#include "core/base/key.h"
#include "core/foliage/flowers/flower_layout.h"
#include "core/foliage/layer_spec.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

struct FlowerFrame {
    const LayerSpec& layer;
    Detail detail;
    Key draws;
    int petals;
    Vec3 foot{0};
    Vec3 axis{0};
    Vec3 up{0};  // Square to the axis.
    float size = 0;
    float open = 1;  // From a bud at 0.
    bool is_spent = false;

    // `on_meridian` is how far it is out from the axis, and how far along it.
    Vec3 place_of(Vec2 on_meridian, float azimuth) const {
        return foot + axis * on_meridian.y + outward_at(azimuth) * on_meridian.x;
    }
    Vec3 outward_at(float azimuth) const {
        return up * std::cos(azimuth) + glm::cross(axis, up) * std::sin(azimuth);
    }
    float heart_radius() const { return layer.organ.heart * size / 2; }
    bool is_joined() const { return flower_layout::is_joined(layer.organ.flower); }
    bool is_daisy() const { return layer.organ.flower == FlowerForm::daisy; }
    // It has a long, pointed bud, and two whorls.
    bool is_goblet() const {
        constexpr float kLeastCupping = 0.6F;
        return layer.organ.flower == FlowerForm::single && layer.organ.cupping > kLeastCupping;
    }
};

}  // namespace tw
