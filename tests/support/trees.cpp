#include "tests/support/trees.h"

#include <regex>
#include "core/base/params/values.h"
#include "core/files/grammars/lsys.h"
#include "core/files/trees/library.h"
#include "core/files/trees/overrides.h"
#include "core/lod/chain.h"

namespace tw::test {

bool has_pattern(const std::string& text, const std::string& pattern) {
    return std::regex_search(text, std::regex(pattern));
}
namespace {

template <class T>
void mix_in(std::size_t& hash, std::span<const T> items) {
    const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    hash = hash * 31 + std::hash<std::string_view>()(bytes);
}

bool is_finite(Vec3 v) {
    return std::isfinite(v.x + v.y + v.z);
}

}  // namespace

Document with(Document document, const Settings& settings) {
    Warnings ignored;
    must(apply_overrides(document, settings, ignored));
    return document;
}

Document preset(const std::string& id, const Settings& settings) {
    Warnings warnings;
    return with(must(open_tree(id, warnings)), settings);
}

Result<Document> grammar_file(std::string_view text) {
    Warnings ignored;
    return read_lsys(text, {}, ignored);
}

Document sapling(const Settings& settings) {
    return with(
        preset("paper_black_tupelo",
               {"name=Black Tupelo", "species=", "group=other", "Scale=5", "ScaleV=0", "Ratio=0.03",
                "1Branches=12", "1Length=0.45", "2Branches=6", "3Branches=4", "Leaves=5",
                "bark.resolution=64", "leaf.resolution=64", "lod.budgets=2000,800,300",
                "lod.texture_size=512", "lod.billboard_size=64"}),
        settings);
}

Document bole(const Settings& settings) {
    return with(sapling({"Levels=2", "Scale=4", "ScaleV=0", "Ratio=0.06", "1Branches=5",
                         "BaseSize=0.6", "0CurveV=0", "bark.lichen=0", "wood.fused=on",
                         "wood.thinnest=0.02", "wood.texture_size=512"}),
                settings);
}

LayerGroup ready(std::string_view name) {
    for (const std::span<const LayerGroup> groups : {ready_groups(), ready_pieces()}) {
        for (const LayerGroup& group : groups) {
            if (group[0].name == name) return group;
        }
    }
    throw std::runtime_error(fmt::format("nothing ready-made is named {}", name));
}

LeafLook& leaf_in(Document& document) {
    return document.layers.at(leaf_layer_of(document.layers)).look;
}

TreePtr built(const Document& document, BuildGoal goal) {
    return must(build_tree(document, {.goal = goal}));
}

TreePtr chained(const Document& document) {
    return with_chain(*built(document, BuildGoal::lighting));
}

std::size_t hash_of_stems(const Skeleton& skeleton, int deepest_level) {
    std::size_t hash = 0;
    for (const Stem& stem : skeleton.stems) {
        if (stem.level <= deepest_level) mix_in(hash, skeleton.nodes_of(stem));
    }
    return hash;
}

std::size_t hash_of(const Skeleton& skeleton) {
    std::size_t hash = hash_of_stems(skeleton);
    mix_in<Placement>(hash, skeleton.leaves);
    return hash;
}

std::size_t hash_of(const Lod& lod) {
    std::size_t hash = 0;
    for (const Part& part : lod.parts) {
        mix_in<Vertex>(hash, part.mesh->vertices);
        mix_in(hash, part.mesh->index_bytes());
        if (part.placements) mix_in<Placement>(hash, *part.placements);
    }
    return hash;
}

std::string faults_of(const Lod& lod) {
    for (const Part& part : lod.parts) {
        const Mesh& mesh = *part.mesh;
        for (const Vertex& vertex : mesh.vertices) {
            if (!is_finite(vertex.position + Vec3(vertex.uv, 0))) return "a vertex is not finite";
            const float length =
                glm::length(Vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2])) / 127;
            if (std::abs(length - 1) > 0.03F) return "a normal is not of unit length";
        }
        for (std::size_t i = 0; i < mesh.index_count(); ++i) {
            if (mesh.index(i) >= mesh.vertices.size()) return "an index is out of range";
        }
        if (!part.placements) continue;
        for (const Placement& leaf : *part.placements) {
            if (!is_finite(unpack(leaf.orientation) * leaf.position * leaf.size))
                return "a leaf is not finite";
        }
    }
    return "";
}

}  // namespace tw::test
