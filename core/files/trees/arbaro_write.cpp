// Writes Arbaro's XML, within the limits that Arbaro enforces.
#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "core/base/params/json.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/files/trees/arbaro.h"

namespace tw {
namespace {

// Arbaro refuses a whole file for one value outside its limits, which are narrower than ours.
WeberPenn within_arbaro_limits(WeberPenn tree) {
    constexpr float kSteepest = 179.999F;
    tree.prune_width = std::min(tree.prune_width, 1.F);
    for (Level& level : tree.levels) {
        level.branches = std::abs(level.branches);
        level.distribution = std::min(level.distribution, 1.F);
        level.down_angle = std::clamp(level.down_angle, -kSteepest, kSteepest);
        level.down_angle_v = std::clamp(level.down_angle_v, -kSteepest, kSteepest);
        level.length = std::max(level.length, 0.0001F);
        level.taper = std::min(level.taper, 2.999F);
        if (level.splits > 0) level.split_angle = std::max(level.split_angle, 0.001F);
    }
    return tree;
}

const char* arbaro_leaf_shape(const LeafLook& look) {
    if (look.form == LeafForm::berry) return "sphere";
    if (look.shape == LeafShape::triangle) return "disc1";
    if (look.shape == LeafShape::hexagon) return "disc2";
    return look.shape == LeafShape::lance ? "palm" : "disc";
}

// `held` is what the file gives when it is read back.
void list_losses(const Document& own, const Document& held, Warnings& warnings) {
    const WeberPenn& tree = own.weber_penn;
    if (!tree.arbaro_mode)
        warnings.emplace_back(
            "Arbaro will grow it by its own rules. Turn on weber_penn.arbaro_mode to see them "
            "here");
    if (tree.level_count > WeberPenn::kLevelSets)
        warnings.emplace_back("Arbaro cannot grow more than 4 levels");
    std::vector<std::string> groups;
    for (const ListOf<Document>& list : document_table().lists) {
        if (list.size(own) > (list.key == "layers" && own.has_plain_leaves() ? 1 : 0))
            groups.push_back(list.key);
    }
    for (const Param& param : all_params()) {
        if (param.get(own) == param.get(held) || !param.belongs_to(own)) continue;
        const std::string group = param.key.substr(0, param.key.find('.'));
        if (param.generator && !param.alias.empty() && param.why_idle(own) == nullptr) {
            warnings.push_back(fmt::format("Arbaro cannot hold {} = {}; it will use {}",
                                           param.alias, format_value(param, param.get(own)),
                                           format_value(param, param.get(held))));
        } else if (!param.generator && std::ranges::find(groups, group) == groups.end()) {
            groups.push_back(group);
        }
    }
    if (!groups.empty()) {
        warnings.push_back(
            fmt::format("Arbaro's format has no place for these settings, which a preset keeps: {}",
                        fmt::join(groups, ", ")));
    }
}

}  // namespace

Result<std::string> write_arbaro_xml(const Document& document, Warnings& warnings) {
    if (document.generator != Generator::weber_penn)
        return fail("Arbaro's format holds only Weber-Penn trees. Save this one as a .json preset");
    Document fitted = document;
    fitted.weber_penn = within_arbaro_limits(document.weber_penn);
    // XML has no way to write most control characters.
    std::string name = as_valid_utf8(document.name);
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');

    pugi::xml_document xml;
    pugi::xml_node species = xml.append_child("arbaro").append_child("species");
    species.append_attribute("name") = name.c_str();
    const auto add = [&](const std::string& key, const std::string& value) {
        pugi::xml_node entry = species.append_child("param");
        entry.append_attribute("name") = key.c_str();
        entry.append_attribute("value") = value.c_str();
    };
    for (const Param& param : all_params()) {
        if (param.generator != Generator::weber_penn || param.alias.empty() ||
            param.has(trait::kNotInArbaro))
            continue;
        const Value value = param.get(fitted);
        add(param.alias, param.type == Type::number ? format_value(param, value)
                                                    : std::to_string(std::get<int>(value)));
    }
    add("LeafShape", arbaro_leaf_shape(leaf_of(document.layers).look));
    add("Smooth", fmt::format("{:.3f}", saturate((std::log2(document.mesh.detail) + 1) / 2)));
    std::ostringstream text;
    xml.save(text, "  ");

    const Result<Document> held = read_arbaro_xml(text.str(), warnings);
    if (!held) return held.error();
    list_losses(document, *held, warnings);
    return text.str();
}

}  // namespace tw
