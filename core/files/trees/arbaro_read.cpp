// Reads Arbaro's .xml and .cfg files.
#include <map>
#include <pugixml.hpp>

#include "core/base/limits.h"
#include "core/base/params/json.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/files/trees/arbaro.h"

namespace tw {
namespace {

const std::vector<std::string_view>& arbaro_names() {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> all{"Species", "Smooth", "LeafShape"};
        for (const Param& param : all_params()) {
            if (param.generator == Generator::weber_penn && !param.alias.empty())
                all.push_back(param.alias);
        }
        return all;
    }();
    return names;
}

void apply_leaf_shape(std::string_view name, LeafLook& look) {
    look.shape = name == "disc1"                       ? LeafShape::triangle
                 : name == "disc2" || name == "square" ? LeafShape::hexagon
                 : name == "palm"                      ? LeafShape::lance
                                                       : LeafShape::oval;
    look.form = name == "sphere" ? LeafForm::berry
                : name == "palm" ? LeafForm::folded_card
                                 : LeafForm::card;
}

// Both formats are a list of names and values.
class SpeciesReader {
public:
    explicit SpeciesReader(Warnings& warnings) : warnings_(warnings) {
        document_.seed = 13;  // Arbaro's own default. The rest of its own are ours already.
        document_.weber_penn.arbaro_mode = true;
        document_.direction.above_ground = false;
        document_.wood.keeps_apart = false;
    }

    Result<> take(std::string_view name, std::string_view value) {
        if (++entries_ > kMostArbaroEntries)
            return fail("it is past the limit of {} parameters", with_commas(kMostArbaroEntries));
        name = name == "species" ? "Species" : name;
        const auto known = std::ranges::find(arbaro_names(), name);
        if (known == arbaro_names().end()) {
            warnings_.push_back(fmt::format(
                "'{:.60}' is not an Arbaro parameter, and is ignored. The nearest is {}", name,
                nearest_word(name, arbaro_names())));
            return {};
        }
        const auto [entry, is_new] = given_.try_emplace(*known, value);
        if (!is_new && std::exchange(entry->second, value) != value)
            warnings_.push_back(
                fmt::format("{} is given twice; the last, {:.60}, is used", name, value));

        if (name == "Species") {
            document_.name = as_valid_utf8(value);
            if (document_.name != value)
                warnings_.emplace_back("the species' name is not UTF-8, so some letters are lost");
        } else if (name == "LeafShape") {
            apply_leaf_shape(value, document_.layers[0].look);
        } else if (name == "Smooth") {
            const Result<float> smooth = number({.key = "Smooth", .range = {0, 1}}, value);
            if (!smooth) return smooth.error();
            document_.mesh.detail = std::exp2(2 * *smooth - 1);
        } else {
            const Param& param = param_at(name);
            const Result<float> read = number(param, value);
            if (!read) return read.error();
            param.set(document_, nearest_allowed(param, *read));
        }
        return {};
    }

    Result<Document> finish() {
        if (given_.empty())
            return fail(
                "it has none of Arbaro's parameters, whose names are spelt as in Scale and "
                "1DownAngle");
        // Arbaro draws no stalk, so ours must fit in the gap to leave the blade where it was.
        float& stalk = document_.layers[0].look.stalk;
        stalk = std::clamp(document_.weber_penn.leaf_stem_length, 0.F, stalk);
        return document_;
    }

private:
    // The allowed number that is nearest to the text.
    Result<float> number(const ParamSpec& param, std::string_view text) {
        const Result<Value> parsed = parse_value({.range = {-kHuge, kHuge}}, text);
        if (!parsed) return bad_value(param, text);
        const float written = std::get<float>(*parsed);
        const float used = as_number(nearest_allowed(param, written));
        if (used != written)
            warnings_.push_back(fmt::format("{}. Using {}", bad_value(param, text).message, used));
        return used;
    }

    Warnings& warnings_;
    Document document_;
    std::map<std::string_view, std::string> given_;
    std::size_t entries_ = 0;
};

}  // namespace

Result<Document> read_arbaro_xml(std::string_view text, Warnings& warnings) {
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed = xml.load_buffer(text.data(), text.size());
    if (!parsed) {
        // The offset counts bytes of UTF-8.
        const std::size_t line = lines_of(text.substr(0, parsed.offset + 1)).size();
        return fail("{}it is not valid XML: {}",
                    is_utf16(text) || line == 0 ? "" : fmt::format("line {}: ", line),
                    lower_case(parsed.description()));
    }
    const pugi::xml_node species = xml.child("arbaro").child("species");
    if (species.empty())
        return fail("it is not an Arbaro species: it has no <species> in an <arbaro> element");
    if (!species.next_sibling("species").empty())
        warnings.emplace_back("it holds several species; only the first is read");

    SpeciesReader reader(warnings);
    if (const pugi::xml_attribute name = species.attribute("name"); !name.empty()) {
        if (Result<> taken = reader.take("Species", name.value()); !taken) return taken.error();
    }
    for (const pugi::xml_node entry : species.children()) {
        if (entry.type() != pugi::node_element) continue;
        const bool is_param = std::string_view(entry.name()) == "param";
        const Result<> taken =
            reader.take(is_param ? std::string(trimmed(entry.attribute("name").value()))
                                 : fmt::format("<{}>", entry.name()),
                        trimmed(entry.attribute("value").value()));
        if (!taken) return taken.error();
    }
    return reader.finish();
}

Result<Document> read_arbaro_cfg(std::string_view text, Warnings& warnings) {
    const Result<std::string_view> plain = utf8_text(text);
    if (!plain) return plain.error();
    SpeciesReader reader(warnings);
    for (int number = 0; const std::string_view whole : lines_of(*plain)) {
        ++number;
        const std::string_view line = trimmed(whole.substr(0, whole.find('#')));
        if (line.empty()) continue;
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos)
            return fail("line {}: '{:.60}' is not of the form Name=Value", number, line);
        const Result<> taken =
            reader.take(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
        if (!taken) return fail("line {}: {}", number, taken.error().message);
    }
    return reader.finish();
}

Result<Document> load_arbaro(const Path& path, Warnings& warnings) {
    const Result<std::string> text = read_file(path, kMostPresetBytes);
    if (!text) return text.error();
    Warnings own;
    Result<Document> document =
        extension_of(path) == ".cfg" ? read_arbaro_cfg(*text, own) : read_arbaro_xml(*text, own);
    if (!document) return fail("{}: {}", path.string(), document.error().message);
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", path.string(), warning));
    if (document->name == Document{}.name) document->name = path.stem().string();
    return document;
}

}  // namespace tw
