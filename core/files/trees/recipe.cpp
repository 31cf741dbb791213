#include "core/files/trees/recipe.h"

#include <cstring>

#include "core/base/json_visitor.h"
#include "core/base/limits.h"
#include "core/base/params/json.h"
#include "core/files/images/png.h"
#include "core/files/images/png_writer.h"
#include "core/files/inputs.h"
#include "core/files/trees/preset.h"

namespace tw {
namespace {

// Keeps nothing else, so that a large file from elsewhere costs no memory.
class RecipeFinder : public JsonVisitor {
public:
    bool key(std::string& name) override {
        if (depth_ < keys_.size()) keys_[depth_] = name;
        return true;
    }
    bool string(std::string& value) override {
        if (recipe.empty() && depth_ == 4 && keys_[1] == "scenes" && keys_[3] == "extras" &&
            keys_[4] == kRecipeKey)
            recipe = value;
        return true;
    }

    bool is_object() const { return !keys_[1].empty(); }

    std::string recipe;

private:
    bool open() override {
        if (++depth_ < keys_.size()) keys_[depth_].clear();
        return true;
    }
    bool close() override {
        --depth_;
        return true;
    }

    std::size_t depth_ = 0;
    std::array<std::string, 5> keys_;  // The latest at each depth.
};

Result<std::string> recipe_in_gltf(std::string_view text) {
    RecipeFinder finder;
    if (!finder.walk(text) || !finder.is_object())
        return fail("it is damaged or cut short, or is not glTF");
    return finder.recipe;
}

Result<std::string> recipe_in_glb(std::string_view bytes) {
    constexpr std::size_t kHeader = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < kHeader) return fail("it is not a GLB file");
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + 12, sizeof length);
    return recipe_in_gltf(bytes.substr(kHeader, length));
}

// A package holds its layer first, and as it is. The escapes in our literal are also JSON's.
Result<std::string> recipe_in_usd(std::string_view bytes) {
    if (!bytes.starts_with("#usda") && !bytes.starts_with("PK"))
        return fail("it is not USD text or a USD package");
    const std::string mark = fmt::format("customLayerData = {{ string {} = ", kRecipeKey);
    const std::size_t start = bytes.find(mark);
    if (start == std::string_view::npos) return std::string();
    bytes.remove_prefix(start + mark.size());
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    const Result<Json> literal = parse_json(line.substr(0, line.rfind('}')));
    if (!literal || !literal->is_string()) return fail("its recipe is damaged or cut short");
    return literal->get<std::string>();
}

}  // namespace

std::string recipe_for(const Document& document, const Path& carrier) {
    return write_public_preset(document, carrier);
}

Result<> save_picture(const Image& image, const Document& document, const Path& path,
                      const Progress& progress) {
    const std::string png = encode_png(image, kRecipeKey, recipe_for(document, path));
    if (progress.cancelled()) return fail("the picture {} was cancelled", path.filename().string());
    progress.advance(1);
    return write_file(path, png, inputs_of(document));
}

Result<Document> load_recipe(const Path& path) {
    const Result<std::string> bytes = extension_of(path) == ".gltf"
                                          ? read_file(path, kMostRecipeSearch)
                                          : read_start(path, kMostRecipeSearch);
    if (!bytes) return bytes.error();
    return read_recipe(*bytes, path);
}

Result<Document> read_recipe(std::string_view bytes, const Path& path) {
    const std::string extension = extension_of(path);
    const Result<std::string> recipe = extension == ".png"    ? png_note(bytes, kRecipeKey)
                                       : extension == ".glb"  ? recipe_in_glb(bytes)
                                       : extension == ".gltf" ? recipe_in_gltf(bytes)
                                                              : recipe_in_usd(bytes);
    if (!recipe) return fail("{}: {}", path.string(), recipe.error().message);
    if (recipe->empty()) {
        return fail(
            "{}: it holds no tree's recipe. Treewright did not write it, or another program has "
            "saved it since",
            path.string());
    }
    Result<Document> document = read_preset(*recipe, path);
    if (!document) return fail("{}: its recipe: {}", path.string(), document.error().message);
    return document;
}

}  // namespace tw
