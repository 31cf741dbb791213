#include "core/export/scene/instancing.h"

#include "core/structure/skeleton.h"

namespace tw {
namespace {

bool hang_alike(const Part& one, const Part& other) {
    return one.copies() == other.copies() && one.state.facing == other.state.facing &&
           std::ranges::equal(std::as_bytes(std::span(*one.placements)),
                              std::as_bytes(std::span(*other.placements)));
}

Part prototype_of(const FlatPart& flat, Part part) {
    const auto mesh = std::make_shared<Mesh>(flat.mesh());
    for (std::size_t index = 0; Vertex & vertex : mesh->vertices) {
        vertex.anchor = make_anchor(kNoStem, 0);
        vertex.tangent[3] = static_cast<std::int8_t>(round_to_int(127 * flat.flutter(index++)));
    }
    part.mesh = mesh;
    part.placements.reset();
    part.state.facing = Facing::fixed;
    return part;
}

}  // namespace

InstancedParts as_instanced(std::span<const Part> parts) {
    InstancedParts sorted;
    std::vector<const Part*> firsts;
    for (const Part& part : parts) {
        if (part.triangle_count() == 0) continue;
        if (!part.placements) {
            sorted.plain.push_back(part);
            continue;
        }
        const FlatPart flat(part);
        const auto group =
            std::ranges::find_if(firsts,
                                 [&](const Part* first) { return hang_alike(*first, part); }) -
            firsts.begin();
        if (group == std::ssize(firsts)) {
            firsts.push_back(&part);
            Instanced& fresh = sorted.instanced.emplace_back();
            fresh.source = part;
            for (std::size_t copy = 0; copy < part.copies(); ++copy) {
                fresh.poses.push_back(flat.pose(copy));
                fresh.anchors.push_back((*part.placements)[copy].anchor);
            }
        }
        sorted.instanced[group].prototype.push_back(prototype_of(flat, part));
    }
    return sorted;
}

}  // namespace tw
