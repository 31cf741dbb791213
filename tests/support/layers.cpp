#include "tests/support/layers.h"

#include "core/files/read_assets.h"
#include "tests/support/scratch.h"

namespace tw::test {

Document small_apple(const Settings& settings) {
    return with(preset(source_path("tests/fixtures/format2_layers.json").string(),
                       {"1Branches=6", "2Branches=8", "leaf.form=folded_card", "leaf.resolution=64",
                        "bark.resolution=64", "wood.texture_size=128"}),
                settings);
}

Document potted(std::string_view group, const Settings& settings) {
    Document document = with_group({.generator = Generator::trunkless,
                                    .trunkless = {.habit = GrowthHabit::rosette, .stems = 1},
                                    .bark = {.resolution = 32},
                                    .layers = {}},
                                   ready(group));
    for (Layer& layer : document.layers) layer.look.resolution = 64;
    document.layers[0].name = "top";
    document.layers[0].wood.at_tips = 1;
    document.layers[0].wood.tip_share = 1;
    document.layers[0].wood.density = 0;
    return with(document, settings);
}

GroupSpec spec_of(const Document& document, int layer) {
    Assets assets;
    read_layers(document.layers, {}, assets);
    return spec_of_group(document, shown_group_of(document.layers, layer), assets);
}

}  // namespace tw::test
