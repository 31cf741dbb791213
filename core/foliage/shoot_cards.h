// The lightest form of a shoot's blades: three crossed cards, each showing the blades that face it.
#pragma once

#include "core/base/raster/tile.h"
#include "core/foliage/grown_group.h"
#include "core/foliage/organ_mesh.h"

namespace tw {

class ShootCards {
public:
    // Of one layer of a group, from each variant of that.
    ShootCards(const LayerSpec& layer, int member,
               std::span<const std::vector<GrownLayer>> variants);
    // For the artist's own shoot, which has one variant.
    ShootCards(const Mesh& blades, bool is_cut_out);
    // For any organ, from a form of each variant. What is not two-sided is solid, and shows whole
    // on each of two cards. A head of florets shows whole on all three.
    ShootCards(std::span<const Form> variants, bool is_head);

    Mesh mesh(std::size_t variant) const;
    // From the blades' own.
    Material bake(const Material& blades, int tile_side) const;

private:
    static constexpr int kViews = 3;

    struct View {
        ImagePlane plane;
        std::shared_ptr<const Mesh> blades;  // Null if none faces it.
    };

    // `whole_views` is how many cards show all of it. With none, each shows the blades that face
    // it.
    void add_variant(const Mesh& blades, int whole_views);

    std::vector<std::array<View, kViews>> views_;
    bool is_cut_out_;
};

}  // namespace tw
