#include "core/tree/close_up.h"

#include <map>

#include "core/base/jobs.h"
#include "core/foliage/footing.h"
#include "core/tree/clearing.h"
#include "core/tree/close_shoots.h"
#include "core/tree/wood_builder.h"
#include "core/wood/twig_detail.h"

namespace tw {
namespace {

// By stem: the smallest pixel anywhere on it, or kHuge if that is over `largest`.
std::vector<float> pixels_on_stems(const Skeleton& tree, const Focus& focus, float largest) {
    std::vector<float> pixels(tree.stems.size(), kHuge);
    for_each_chunk(pixels.size(), 1024, [&](Chunk chunk) {
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const std::span<const Node> nodes = tree.nodes_of(tree.stems[index]);
            for (std::size_t i = 1; i < nodes.size(); ++i) {
                const float pixel =
                    focus.pixel_at((nodes[i - 1].position + nodes[i].position) / 2.F,
                                   nodes[i - 1].radius +
                                       glm::distance(nodes[i - 1].position, nodes[i].position) / 2);
                if (pixel < largest) pixels[index] = std::min(pixels[index], pixel);
            }
        }
    });
    return pixels;
}

// A shoot is to carry on from its twig with no step.
float tip_radius_of(const Tree& tree) {
    constexpr float kUsualTip = 0.0012F;  // In metres, on a tree of at least the next size.
    constexpr float kTreeSize = 5;
    constexpr float kOfShoot = 0.4F;  // Of its thickness.
    const float usual = kUsualTip * std::min(tree.skeleton->scale / kTreeSize, 1.F);
    for (const Layer& layer : tree.document.layers) {
        const bool is_terminal = layer.stalk.kind == StalkKind::green && layer.on == kTheWood &&
                                 layer.wood.at_tips == 1 && tree.skeleton->scale < kTreeSize;
        const bool is_shoot = layer.is_canopy && layer.stalk.kind == StalkKind::twig;
        if (!is_terminal && !is_shoot) continue;
        // A herb's stem may be as thick as its stalk already.
        const float own = is_terminal ? tree.skeleton->nodes.back().radius : 0;
        const float lacking = square(kOfShoot * layer.stalk.thickness) - square(own);
        return std::clamp(std::sqrt(std::max(lacking, 0.F)), usual / 2, 2 * kUsualTip);
    }
    return usual;
}

float clearance_of(const Document& document, const Focus& focus) {
    return std::min(document.render.lens_clearance, focus.distance / 3);
}

// Wood that is not fused has none of the marks that need that, whatever their settings say.
Document as_plain_wood(Document document, const Skeleton& tree) {
    if (is_fused(document)) return document;
    constexpr float kFurrowsOfTile = 0.02F;
    document.wood = {
        .thinnest = tree.scale,
        .slope = document.wood.slope,
        .downhill = document.wood.downhill,
        .fluting = 0,
        .furrows = kFurrowsOfTile * document.bark.tile_size * std::min(document.bark.relief, 1.F),
        .moss = document.wood.moss,
        .damp_side = document.wood.damp_side};
    return document;
}

// Buds and spurs are no stems of the tree, so they sway with the twigs that bear them.
void anchor_to_twigs(const Tree& tree, const Skeleton& detailed, Part& part) {
    const std::size_t stems = tree.skeleton->stems.size();
    const bool is_twig_bark = part.material == tree.roles.twigs;
    const float twig_radius = tree.document.bark.twig_radius + 1e-9F;
    constexpr float kShadeOfBud = 0.45F;
    const auto mesh = std::make_shared<Mesh>(*part.mesh);
    for (Vertex& vertex : mesh->vertices) {
        if (anchor_stem(vertex.anchor) < stems) continue;
        const Stem& bud = detailed.stems[anchor_stem(vertex.anchor)];
        vertex.anchor = make_anchor(bud.parent, bud.attachment / detailed.stems[bud.parent].span);
        Weathering weathering = weathering_of(vertex);
        weathering.shade = kShadeOfBud;
        // A spur or stub is as old as the wood that bears it.
        const float host =
            node_at(detailed.nodes_of(detailed.stems[bud.parent]), bud.attachment).radius;
        if (is_twig_bark)
            weathering.other = smoothstep(0.2F * twig_radius, 0.7F * twig_radius, host);
        set_weathering(vertex, weathering);
    }
    part.mesh = mesh;
}

std::shared_ptr<const Buffer<Placement>> carried(const Tree& tree, const Skeleton& detailed,
                                                 const Part& part) {
    const Skeleton& skeleton = *tree.skeleton;
    const auto moved = std::make_shared<Buffer<Placement>>(*part.placements);
    std::vector<Placement*> organs;
    std::vector<Placement> offsets;  // From each one's stem to the tube that it stands on.
    for (Placement& organ : *moved) {
        const std::uint32_t first = detailed.stems[anchor_stem(organ.anchor)].first_node;
        if (first < skeleton.nodes.size() &&
            detailed.nodes[first].position == skeleton.nodes[first].position)
            continue;
        organs.push_back(&organ);
        offsets.push_back({.position = Vec3(0), .anchor = organ.anchor});
    }
    if (part.forms)
        stand_on_tubes(skeleton, bark_options(tree.document, skeleton),
                       tree.fused ? tree.fused->holds : std::span<const std::uint8_t>(),
                       {.length = 0}, offsets);
    for (std::size_t i = 0; i < organs.size(); ++i) {
        const std::uint32_t stem = anchor_stem(organs[i]->anchor);
        const float arc = anchor_fraction(organs[i]->anchor) * skeleton.stems[stem].span;
        organs[i]->position += node_at(detailed.nodes_of(detailed.stems[stem]), arc).position -
                               node_at(skeleton.nodes_of(skeleton.stems[stem]), arc).position -
                               offsets[i].position;
    }
    return moved;
}

// Fronds and the leaves of a rosette can be near the eye while their wood is far from it.
std::vector<Part> with_close_fronds(const Tree& tree, const Focus& focus) {
    constexpr float kLongFrom = 0.25F;  // Of the plant's radius.
    const std::vector<Part>& usual = tree.geometry.lods[0].parts;
    const Clearing clearing(*tree.skeleton, focus.eye, clearance_of(tree.document, focus));
    std::vector<Part> parts;
    for (const Part& part : usual) {
        if (part.forms && part.forms->group_reach > kLongFrom * tree.geometry.radius)
            add_close_shoots(tree, focus, clearing.cleared(part), parts);
        else
            parts.push_back(part);
    }
    return std::ranges::equal(parts, usual, {}, &Part::mesh, &Part::mesh) ? std::vector<Part>()
                                                                          : parts;
}

// Flags the stems whose unions are large enough in the picture to be grown, the largest first.
std::vector<std::uint8_t> unions_in_focus(const Skeleton& tree, const Focus& focus,
                                          std::span<const float> pixels, float tip_radius) {
    constexpr float kLeastPixels = 2.2F;  // Both are of a stem's radius.
    constexpr float kLeastTips = 2.5F;
    constexpr std::size_t kMostUnions = 700;
    std::vector<std::pair<float, std::size_t>> sizes;
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        const Node& foot = tree.nodes[tree.stems[index].first_node];
        if (pixels[index] == kHuge || foot.radius < kLeastTips * tip_radius ||
            tree.stems[index].vine_layer != 0)
            continue;
        const float host = tree.stems[index].parent == kNoStem
                               ? 0
                               : node_at(tree.nodes_of(tree.stems[tree.stems[index].parent]),
                                         tree.stems[index].attachment)
                                     .radius;
        const float size =
            foot.radius /
            std::min(focus.pixel_at(foot.position, host + 2 * foot.radius), 3 * pixels[index]);
        if (size > kLeastPixels) sizes.emplace_back(size, index);
    }
    std::ranges::sort(sizes, std::greater());
    sizes.resize(std::min(sizes.size(), kMostUnions));
    std::vector<std::uint8_t> flags(tree.stems.size());
    for (const auto& own : sizes) flags[own.second] = 1;
    return flags;
}

}  // namespace

std::vector<Part> close_up_parts(const Tree& tree, const Focus& focus,
                                 const std::stop_token& stop) {
    // In the tolerances of the full tree's tubes: the pixel below which they look coarse, and that
    // up to which they are then made again.
    constexpr float kClosePixel = 1.5F;
    constexpr float kLargestPixel = 3;
    constexpr float kTubeTolerance = 0.1F;     // In pixels.
    constexpr float kFinestTolerance = 0.01F;  // In a stem's radii.
    const Document& document = tree.document;
    if (!tree.bark || tree.is_draft || document.style.is_on() || !document.render.close_up ||
        document.render.view != View::shaded)
        return {};
    const Skeleton& skeleton = *tree.skeleton;
    BarkOptions options = bark_options(document, skeleton);
    // A small plant's leaves and flowers look coarse long before its stems do.
    constexpr float kLeastTolerance = 0.0007F;
    const float usual = std::max(
        options.tolerance * square(document.mesh.detail * document.lod.density), kLeastTolerance);
    std::vector<float> pixels = pixels_on_stems(skeleton, focus, kLargestPixel * usual);
    if (std::ranges::min(pixels) > kClosePixel * usual) return with_close_fronds(tree, focus);

    const Clearing clearing(skeleton, focus.eye, clearance_of(document, focus));
    for (std::uint32_t stem = 0; stem < pixels.size(); ++stem) {
        if (clearing.holds_aside(stem)) pixels[stem] = kHuge;
    }
    const float tip_radius = tip_radius_of(tree);
    const Skeleton detailed = with_twig_detail(skeleton, pixels, tip_radius);
    const std::vector<std::uint8_t> in_focus = unions_in_focus(detailed, focus, pixels, tip_radius);
    const std::optional<FusedWood> fused =
        fuse_wood(detailed, as_plain_wood(document, skeleton), *tree.bark,
                  {.focus = &focus, .in_focus = in_focus, .stop = stop});
    if (!fused) return {};
    std::vector<float> tolerances(detailed.stems.size());
    for (std::size_t index = 0; index < tolerances.size(); ++index) {
        const Stem& stem = detailed.stems[index];
        tolerances[index] =
            std::min(std::max(kTubeTolerance * pixels[index < pixels.size() ? index : stem.parent],
                              kFinestTolerance * detailed.nodes[stem.first_node].radius),
                     options.tolerance);
    }
    options.tolerances = tolerances;
    options.least_radius = std::min(options.least_radius, tip_radius / 2);
    Result<std::vector<Part>> wood = WoodBuilder().mesh(detailed, tree.roles, options, &*fused);
    if (!wood) return {};
    std::vector<Part> parts = std::move(*wood);
    for (Part& part : parts) {
        anchor_to_twigs(tree, detailed, part);
        part = clearing.cleared(part);
    }
    parts = with_scanned_trunk(tree, std::move(parts));
    std::erase_if(parts, [](const Part& part) { return part.triangle_count() == 0; });
    std::map<const Buffer<Placement>*, std::shared_ptr<const Buffer<Placement>>> lists;
    for (const Part& part : tree.geometry.lods[0].parts) {
        if (!part.placements) continue;
        auto& list = lists[part.placements.get()];
        Part moved = part;
        moved.placements = list ? list : list = carried(tree, detailed, clearing.cleared(part));
        if (moved.copies() == 0) continue;
        part.forms ? add_close_shoots(tree, focus, moved, parts) : parts.push_back(moved);
    }
    return parts;
}

TreePtr with_close_up(const TreePtr& tree, std::vector<Part> parts) {
    if (parts.empty()) return tree;
    const auto close = std::make_shared<Tree>(*tree);
    close->geometry.lods[0].parts = std::move(parts);
    return close;
}

}  // namespace tw
