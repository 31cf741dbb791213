#include "core/wood/fused/fused_wood.h"

#include "core/base/limits.h"
#include "core/wood/fused/dressing.h"
#include "core/wood/fused/weaving.h"

namespace tw {
namespace {

// About how many a weave gives these limbs.
float triangles_of(std::span<const Limb> limbs, const Weave& weave) {
    float triangles = 0;
    for (const Limb& limb : limbs) {
        for (std::size_t i = 1; i < limb.sections.size(); ++i) {
            const Section& own = limb.sections[i];
            triangles += 2 * kTau * own.radius * (own.arc - limb.sections[i - 1].arc) /
                         (weave.stretch * square(weave.edge_at(own)));
        }
    }
    return triangles;
}

std::optional<Limbs> limbs_to_fuse(const Skeleton& tree, const Document& document,
                                   const FusingOptions& options) {
    constexpr std::size_t kTrianglesALimb = 160;  // In a LOD.
    constexpr std::size_t kDraftLimbs = 6;        // Besides its roots.
    constexpr std::size_t kMostDraftRoots = 40;
    constexpr float kLeastRadius = 1.5e-4F;  // Of the tree's size.
    LimbChoice choice{document.wood.thinnest, kMostFusedLimbs, kLeastRadius * tree.scale,
                      !options.budget, options.in_focus};
    std::vector<std::uint8_t> roots;
    if (options.budget) choice.most = std::min(*options.budget / kTrianglesALimb, choice.most);
    if (options.focus != nullptr) {
        choice.most += std::ranges::count(options.in_focus, 1);
        choice.least_radius /= 10;
    }
    if (options.is_draft) {
        roots.resize(tree.stems.size());
        std::ranges::transform(tree.stems, roots.begin(),
                               [](const Stem& stem) { return stem.is_root; });
        choice.wanted = roots;
        choice.most =
            kDraftLimbs + std::min<std::size_t>(std::ranges::count(roots, 1), kMostDraftRoots);
    }
    return choice.most == 0 ? std::nullopt : std::optional(trace_limbs(tree, document, choice));
}

Weave weave_for(const Skeleton& tree, const Document& document, const Limbs& limbs,
                const FusingOptions& options) {
    constexpr float kUsualTriangles = 110'000;
    constexpr float kDraftTriangles = 4000;
    constexpr float kMostTrianglesInFocus = 700'000;
    constexpr float kPixelsAnEdge = 3.6F;
    constexpr float kFinestEdge = 0.035F;  // In the trunk's radii.
    const bool is_coarse = options.budget || options.is_draft;
    Weave weave{.edge = 1,
                .doubling = std::max(0.3F * tree.scale, 6 * limbs.all[0].girth),
                .stretch = 2.2F,
                .least_sides = options.budget ? 4 : 6,
                .least_cut_sides = is_coarse ? 4 : 18,
                .collar = document.mesh.collar,
                .is_full_detail = !options.budget,
                .joins_limbs = !options.is_draft,
                .layout = bark_layout(document)};
    const float detail = std::min(document.mesh.detail * document.lod.density, 3.F);
    const float triangles = options.budget     ? 0.6F * static_cast<float>(*options.budget)
                            : options.is_draft ? kDraftTriangles
                                               : kUsualTriangles * square(detail);
    weave.edge = std::max({std::sqrt(triangles_of(limbs.all, weave) / triangles),
                           kFinestEdge * limbs.all[0].girth / detail, 2e-4F * tree.scale / detail});
    if (options.focus == nullptr) return weave;
    // Cracks across the grain notch the outline, and need rings as close as the columns.
    weave.stretch = 1.3F;
    weave.edge *= 1.6F;
    weave.focus = options.focus;
    weave.pixels_an_edge = kPixelsAnEdge;
    weave.pixels_an_edge *=
        std::sqrt(std::max(triangles_of(limbs.all, weave) / kMostTrianglesInFocus, 1.F));
    return weave;
}

std::vector<Scar> scar_limbs(const Skeleton& tree, const Document& document,
                             const FusingOptions& options, Limbs& limbs) {
    std::vector<Scar> scars = scars_of(tree, document, limbs);
    if (!options.budget && !options.is_draft)
        std::ranges::copy(eyes_of(document, limbs), std::back_inserter(scars));
    for (const Scar& scar : scars) {
        Limb& limb = limbs.all[scar.limb];
        if (scar.kind == ScarKind::hollow) limb.fine_arcs.push_back(scar.on_limb.y);
        if (scar.kind == ScarKind::knot)
            limb.sockets.push_back({scar.on_limb, scar.half_size.x, 0.5F});
    }
    return scars;
}

}  // namespace

std::optional<FusedWood> fuse_wood(const Skeleton& tree, const Document& document,
                                   const BarkMaterials& bark, const FusingOptions& options) {
    constexpr int kMostTries = 7;
    std::optional<Limbs> traced = limbs_to_fuse(tree, document, options);
    if (!traced) return std::nullopt;
    Limbs& limbs = *traced;
    const std::vector<Scar> scars = scar_limbs(tree, document, options, limbs);
    Weave weave = weave_for(tree, document, limbs, options);
    for (int tries = 0; tries < kMostTries; ++tries) {
        const WoodSurface surface = weave_limbs(limbs.all, weave, options.stop);
        if (options.stop.stop_requested()) break;
        if (options.budget && surface.triangle_count() > *options.budget) {
            weave.edge *= 1.05F * static_cast<float>(surface.triangle_count()) /
                          static_cast<float>(*options.budget);
            continue;
        }
        FusedWood wood{dress_surface(surface, {tree, document, bark, limbs.all, scars,
                                               options.budget || options.is_draft}),
                       std::vector<std::uint8_t>(tree.stems.size()),
                       static_cast<int>(limbs.all.size()), surface.loose_limbs};
        std::ranges::transform(limbs.of_stem, wood.holds.begin(),
                               [](int limb) { return limb >= 0; });
        return wood;
    }
    return std::nullopt;
}

}  // namespace tw
