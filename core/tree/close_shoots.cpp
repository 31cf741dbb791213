#include "core/tree/close_shoots.h"

#include "core/base/geometry/rounding.h"
#include "core/base/jobs.h"
#include "core/foliage/grown_group.h"
#include "core/foliage/organ_mesh.h"
#include "core/foliage/stalk_mesh.h"

namespace tw {
namespace {

// Empty unless the part is a layer's, and has a finer form.
Mesh close_mesh_of(const Tree& tree, const Part& part) {
    for (const LayerGroupInTree& group : tree.groups) {
        const Prototypes& own = *group.prototypes;
        for (const Piece& piece : own.pieces) {
            const Stalk& stalk = own.group[piece.member].stalk;
            if ((piece.is_stalk && !piece.stays && (stalk.has_sheath || stalk.coil > 0)) ||
                !own.group[0].assets->whole.empty() ||
                piece.forms.chain[0].mesh != part.forms->chain[0].mesh)
                continue;
            const std::vector<GrownLayer> all = grow_group(own.group, piece.variant);
            const GrownLayer& grown = all[piece.member];
            if (const LayerSpec& layer = own.group[piece.member]; !piece.is_stalk)
                return close_organ_mesh(layer, grown.organs,
                                        layer.has_midrib
                                            ? midrib_mesh(all[layer.on].stalks, Forms::kModelled)
                                            : Mesh());
            const auto needles = std::ranges::find_if(own.group, [&](const LayerSpec& layer) {
                return layer.on == piece.member && layer.organ.kind == OrganKind::needle &&
                       !layer.is_cut_out() && !layer.has_stalk();
            });
            if (grown.stalks.stems.empty()) continue;
            if (!piece.stays) return close_green_stalk_mesh(grown.stalks);
            return needles == own.group.end()
                       ? close_stalk_mesh(grown.stalks, {})
                       : close_stalk_mesh(grown.stalks, all[needles - own.group.begin()].organs);
        }
    }
    return {};
}

Part with_mesh(Part part, Mesh mesh, std::span<const Placement> copies) {
    const auto forms = std::make_shared<Forms>(*part.forms);
    forms->chain[Forms::kModelled].mesh = std::make_shared<Mesh>(std::move(mesh));
    forms->chain[Forms::kPlain] = forms->chain[Forms::kModelled];
    part.forms = forms;
    part.placements = std::make_shared<Buffer<Placement>>(copies.begin(), copies.end());
    return part.in_form(Forms::kModelled);
}

// The smallest anywhere on it.
float pixel_on(const Placement& copy, const Forms& forms, const Focus& focus) {
    const float reach = forms.reach * copy.size / 2;
    return focus.pixel_at(copy.position + unpack(copy.orientation) * Vec3(0, 0, reach), reach);
}

// A copy that fills much of the picture gets a mesh of its own. `near` ends with the nearest.
void add_near_copies(const Part& part, const Focus& focus, Mesh mesh,
                     std::span<const Placement> near, std::vector<Part>& parts) {
    constexpr float kPixelsAGrain = 160;
    constexpr std::size_t kMostRounded = 6;
    constexpr float kTolerance = 0.3F;  // In pixels.
    std::vector<Mesh> own(std::min(near.size(), kMostRounded));
    const std::span<const Placement> nearest = near.last(own.size());
    for_each_chunk(own.size(), 1, [&](Chunk chunk) {
        const Placement& copy = nearest[chunk.begin];
        if (kPixelsAGrain * pixel_on(copy, *part.forms, focus) > part.forms->grain) return;
        const Quat turn = unpack(copy.orientation);
        own[chunk.begin] = rounded(mesh, [&](Vec3 point) {
            const float pixel = focus.pixel_at(copy.position + turn * point * copy.size, 0);
            return pixel == kHuge ? kHuge : kTolerance * pixel / copy.size;
        });
    });
    std::vector<Placement> others(near.begin(), nearest.begin());
    for (std::size_t index = 0; index < own.size(); ++index) {
        if (own[index].triangle_count() == 0)
            others.push_back(nearest[index]);
        else
            parts.push_back(with_mesh(part, std::move(own[index]), nearest.subspan(index, 1)));
    }
    if (!others.empty()) parts.push_back(with_mesh(part, std::move(mesh), others));
}

}  // namespace

void add_close_shoots(const Tree& tree, const Focus& focus, Part part, std::vector<Part>& parts) {
    // A twig's grain is ten of its diameters, and a leaf's is its length.
    const float pixels_a_grain = part.is_foliage() ? 32 : 26;
    constexpr std::size_t kMostTriangles = 300'000;
    const auto far = std::make_shared<Buffer<Placement>>(*part.placements);
    const auto pixel_at = [&](const Placement& own) { return pixel_on(own, *part.forms, focus); };
    auto near = std::ranges::stable_partition(*far, [&](const Placement& own) {
        return pixels_a_grain * pixel_at(own) > part.forms->grain;
    });
    if (Mesh mesh = near.empty() ? Mesh() : close_mesh_of(tree, part); mesh.triangle_count() > 0) {
        std::ranges::stable_sort(near, std::greater(), pixel_at);
        near.advance(std::max<std::ptrdiff_t>(
            std::ssize(near) - static_cast<std::ptrdiff_t>(kMostTriangles / mesh.triangle_count()),
            0));
        add_near_copies(part, focus, std::move(mesh), near, parts);
        far->erase(near.begin(), near.end());
        part.placements = far;
    }
    if (part.copies() > 0) parts.push_back(part);
}

}  // namespace tw
