// Every row of a layer that is not dimmed changes the plant.
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "tests/support/layers.h"
#include "tests/support/params.h"

namespace tw::test {
namespace {

std::size_t appearance_hash(const Tree& tree) {
    std::size_t hash = hash_of(tree.geometry.lods[0]);
    for (const Material& material : tree.materials) {
        const LeafOptics optics = material.leaf_optics.value_or(LeafOptics{});
        hash += std::hash<float>()(optics.gloss + 3 * optics.translucency);
        for (const auto& texture : {material.colour, material.normal}) {
            for (const Pixel& pixel :
                 texture ? std::span(texture->image().cells) : std::span<const Pixel>())
                hash = hash * 31 + std::bit_cast<std::uint32_t>(pixel);
        }
    }
    return hash;
}

// Adds the key of each row that it tries. Those that are `skipped` are left alone.
void try_rows(const Document& document, int layer, const std::set<std::string>& skipped,
              std::set<std::string>& tried) {
    const auto& list = document_table().list("layers");
    Builder builder({.goal = BuildGoal::materials});
    const std::size_t before = appearance_hash(*must(builder.build(document)));
    for (const Param& item_row : list.item_rows) {
        const Param row = list.row_at(item_row, layer);
        if (skipped.contains(item_row.key) || row.why_idle(document) != nullptr) continue;
        tried.insert(item_row.key);
        std::vector<Value> values{another_value(row, document)};
        if (row.type == Type::number || row.type == Type::integer)
            values.insert(values.end(), {nearest_allowed(row, row.range.min),
                                         nearest_allowed(row, row.slider.max)});
        if (row.type == Type::flag) values = {!std::get<bool>(row.get(document))};
        EXPECT_TRUE(std::ranges::any_of(values,
                                        [&](const Value& value) {
                                            Document changed = document;
                                            row.set(changed, value);
                                            return appearance_hash(*must(builder.build(changed))) !=
                                                   before;
                                        }))
            << row.key << " of " << document.layers[layer].name;
    }
}

TEST(Foliage, EveryRowThatIsNotIdleChangesTheTree) {
    Document document =
        with_group(with_group(small_apple({"season=0.66", "leaf.teeth=4", "layers.0.reach=0.3",
                                           "layers.0.side_shoots=5"}),
                              ready("Petals"), 1),
                   ready("Stamens"), 1);
    document = with(document, {"blossom.falls=0.9", "blossom.buds=0.4", "apples.appears=0.55",
                               "blossom.stalk_kind=green", "1Branches=3", "wood.fused=off"});
    for (Layer& layer : document.layers) layer.look.resolution = 32;
    std::set<std::string> skipped{"name",   "on",       "canopy", "vines", "rotate",
                                  "image",  "stalk_at", "mesh",   "fit",   "outline_only",
                                  "margin", "waves",    "grips"};  // Each has a test of its own.
    std::set<std::string> tried = skipped;
    for (const int layer : {0, 1, 3, 4, 5, 6, 7}) try_rows(document, layer, skipped, tried);

    // One stem cannot show where a layer grows or when, and the apple has shown both.
    skipped.erase("waves");
    for (const Param& row : document_table().list("layers").item_rows) {
        if (!row.has(trait::kOfOrgan) && !row.has(trait::kOfArrangement)) skipped.insert(row.key);
    }
    for (const char* group : {"Roses", "Daisies", "Lilies", "Torches", "Racemes", "Paddles",
                              "Slotted hearts", "Agave rosettes", "Cactus pads", "Cactus globes",
                              "Acorns", "Pumpkins", "Cones", "Hands of bananas"}) {
        SCOPED_TRACE(group);
        const Document one = potted(group, {"top.lasts=on"});
        const int first = first_organ_of(one.layers, 0);
        try_rows(one, std::string_view(group).starts_with("Hands") ? first + 1 : first, skipped,
                 tried);
    }
    for (const Param& row : document_table().list("layers").item_rows)
        EXPECT_TRUE(tried.contains(row.key)) << row.key;
}

}  // namespace
}  // namespace tw::test
