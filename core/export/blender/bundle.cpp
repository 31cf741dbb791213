#include "core/export/blender/bundle.h"

#include <numeric>

#include "core/base/embedded.h"
#include "core/base/limits.h"
#include "core/document/table/table.h"
#include "core/export/blender/controls.h"
#include "core/export/blender/level.h"
#include "core/export/scene/build_scene.h"
#include "core/files/inputs.h"
#include "core/files/trees/preset.h"
#include "core/scene/lod_select.h"
#include "core/tree/in_set.h"

namespace tw {
namespace {

constexpr std::string_view kBundleMark = "TWBUNDLE";
constexpr int kBundleFormat = 3;

template <class Values>
std::string_view raw_bytes(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]};
}

std::string content_key(std::string_view bytes) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

// The bytes that follow the header, which names each block by its start and length.
class Blocks {
public:
    Json add(std::string_view bytes) {
        blocks_.push_back(bytes);
        return {std::exchange(size_, size_ + bytes.size()), bytes.size()};
    }
    std::string key_from(std::size_t first) const {
        std::string keys;
        for (const std::string_view block : std::span(blocks_).subspan(first))
            keys += content_key(block);
        return content_key(keys);
    }
    const std::vector<std::string_view>& all() const { return blocks_; }

private:
    std::vector<std::string_view> blocks_;
    std::size_t size_ = 0;
};

Json level_json(const blender::Level& level, Blocks& blocks) {
    const std::size_t first_block = blocks.all().size();
    Json json{{"materials", level.materials},
              {"prototypes", level.prototypes},
              {"positions", blocks.add(raw_bytes(level.positions))},
              {"corners", blocks.add(raw_bytes(level.corners))},
              {"uvs", blocks.add(raw_bytes(level.uvs))},
              {"slots", blocks.add(raw_bytes(level.slots))}};
    const auto add = [&](const char* name, const char* type, const auto& attribute) {
        json["attributes"][name] = {{"type", type},
                                    {"first", attribute.first},
                                    {"values", blocks.add(raw_bytes(attribute.values))}};
    };
    add("role", "INT", level.role);
    add("stem", "INT", level.stem);
    add("along", "FLOAT", level.along);
    add("flutter", "FLOAT", level.flutter);
    add("shade", "FLOAT", level.shade);
    add("bark_age", "FLOAT", level.bark_age);
    add("weathering", "FLOAT_VECTOR", level.weathering);
    add("prototype", "INT", level.prototype);
    add("turned", "FLOAT_VECTOR", level.rotation);
    add("size", "FLOAT", level.size);
    add("colouring", "FLOAT_VECTOR", level.colouring);
    add("youth", "FLOAT", level.youth);
    add("arm", "FLOAT_VECTOR", level.arm);
    add("motion", "FLOAT_VECTOR", level.motion);
    add("phase", "FLOAT", level.phase);
    json["key"] = blocks.key_from(first_block);
    return json;
}

Json as_list(Vec3 own) {
    return {own.x, own.y, own.z};
}

Json bark_json(const BarkBlend& bark, float polish) {
    constexpr float kFinenessOfDust = 5;  // This and its corkiness are as in bark.glsl.
    return {{"is_older", bark.is_older},
            {"first_age", bark.first_age},
            {"softness", bark.softness},
            {"corkiness", std::max(1 - 5 * polish, 0.2F)},
            {"moss", as_list(BarkBlend::kMoss)},
            {"lichen", as_list(bark.lichen)},
            {"scales",
             {{"other_colour", as_list({bark.scale, 1})},
              {"other_normal", as_list({bark.scale, 1})},
              {"older_height", as_list({bark.height_scale(), 1})},
              {"growth", as_list({bark.growth_scale, 1})},
              {"dust", as_list({kFinenessOfDust * bark.growth_scale, 1})}}}};
}

Json material_json(const ExportMaterial& material, std::map<std::string, ExportImage>& images) {
    const Vec3 mean = mean_colour(*material.colour.texture);
    Json json{{"name", material.name},
              {"mean_colour", as_list(mean)},
              {"role", material.surface.name},
              {"roughness", material.surface.roughness()},
              {"specular", material.specular.value_or(1)},
              {"translucency", material.colour.translucency.value_or(0)},
              {"glow", as_list(material.surface.glow())},
              {"gain_beneath", as_list(material.surface.gain_beneath())},
              {"relief", material.surface.relief},
              {"is_cut_out", material.is_cut_out},
              {"repeats", material.repeats}};
    const auto add = [&](const char* map, std::optional<ExportImage> image) {
        if (!image) return;
        image->translucency.reset();  // Blender lets the light through by itself.
        const std::string key = content_key(map + content_key(raw_bytes(image->fitting().cells)));
        images.try_emplace(key, *image);
        json["maps"][map] = key;
    };
    add("colour", material.colour);
    add("normal", material.normal);
    add("roughness", material.roughness_map);
    add("height", material.height);
    add("veining", material.translucency_map);
    if (const std::shared_ptr<const BarkBlend>& bark = material.surface.bark) {
        add("other_colour", ExportImage{"", bark->colour, kMostImageSide});
        add("other_normal", ExportImage{"", bark->normal, kMostImageSide});
        add("older_height", ExportImage{"", bark->height, kMostImageSide});
        add("growth",
            ExportImage{"", bark->growth, kMostImageSide, std::nullopt, ExportImage::Form::whole});
        json["bark"] = bark_json(*bark, material.surface.polish);
    }
    return json;
}

// For each file that a parameter names: that file, and then those that are read along with it.
// The sky is left out, as it is no part of the tree.
Json file_sets_of(const Document& document) {
    Json sets = Json::array();
    for (const Param& row : document_table().rows_of_type(Type::file, document)) {
        Json set = Json::array();
        for (const Path& file : files_of(row, document)) set.push_back(file.generic_string());
        if (!set.empty() && row.key != "scene.sky_image") sets.push_back(set);
    }
    return sets;
}

// Encodes those that `known` lacks, and forgets the rest of it.
void update_pngs(const std::map<std::string, ExportImage>& images,
                 std::map<std::string, std::string>& known) {
    std::erase_if(known, [&](const auto& entry) { return !images.contains(entry.first); });
    std::vector<ExportImage> fresh;
    for (const auto& [key, image] : images) {
        if (!known.contains(key)) fresh.push_back(image);
    }
    std::vector<std::string> pngs = ImageEncoder().encode(fresh, {});
    for (auto next = pngs.begin(); const auto& entry : images) {
        if (!known.contains(entry.first)) known[entry.first] = std::move(*next++);
    }
}

}  // namespace

std::string linked_recipe(const Document& document) {
    return write_preset(document, {});
}

Result<> BundleWriter::write(const Tree& tree, const Path& path, const Warnings& warnings) {
    std::vector<int> lods(tree.geometry.lod_count());
    std::iota(lods.begin(), lods.end(), 0);
    const Tree placed = moved_into_set(tree);
    const ExportScene scene =
        build_export_scene(placed, lods, Format::glb, {.lod = std::nullopt, .instances = true});

    const Scene& weather = tree.document.scene;
    const Vec3 wind = to_z_up(weather.wind);
    Warnings all = warnings;
    add_new(all, warnings_of(tree));
    Json header{{"format", kBundleFormat},
                {"name", tree.document.name},
                {"recipe", linked_recipe(tree.document)},
                {"files", file_sets_of(tree.document)},
                {"is_finished", !tree.is_draft && tree.geometry.billboards},
                {"warnings", all},
                {"wind_model", find_embedded(embedded_engine_files(), "wind_model")},
                {"controls", blender::controls_of(tree)},
                {"weather",
                 {{"Wind", {wind.x, wind.y, wind.z}},
                  {"Gusts", weather.gusts},
                  {"Tempo", weather.wind_tempo},
                  {"Loop", weather.wind_loop},
                  {"Tremble", tree.document.tremble}}}};
    std::map<std::string, ExportImage> images;
    for (const ExportMaterial& material : scene.materials)
        header["materials"].push_back(material_json(material, images));
    update_pngs(images, pngs_);

    Blocks blocks;
    std::vector<blender::Level> levels(lods.size());
    for (const int lod : lods) {
        levels[lod] = blender::level_of(scene, lod, placed);
        header["levels"].push_back(level_json(levels[lod], blocks));
        header["levels"].back()["name"] = name_of_lod(tree.geometry, lod);
    }
    for (const auto& [key, png] : pngs_) header["images"][key] = blocks.add(png);

    const std::string text = to_text(header);
    FileSet files(inputs_of(tree.document));
    files.add(path, fmt::format("{}{:08}{}", kBundleMark, text.size(), text));
    for (const std::string_view block : blocks.all()) files.append(block);
    return files.commit();
}

}  // namespace tw
