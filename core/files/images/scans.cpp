#include "core/files/images/scans.h"

#include <regex>

#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/base/text.h"
#include "core/files/images/codec.h"
#include "core/files/images/image_file.h"

namespace tw {
namespace {

enum MapKind : std::uint8_t {
    kColourMap,
    kOpacityMap,
    kNormalMap,
    kRoughnessMap,
    kHeightMap,
    kGlossMap,
    kPackedMap,
    kUnusedMap,
    kMapKinds
};

// By kind: the words that may be run into a name, those that must stand alone, and Unreal's
// letters.
constexpr std::array<std::array<std::string_view, 3>, kMapKinds> kMapWords{{
    {"(?:base_?)?colou?r|albedo|diffuse|diff", "col", "d|bc"},
    {"opacity|alpha|mask", "opac", "o"},
    {"(?:normal|nrm)(?:[_-]?(?:gl|dx|opengl|directx))?", "norm?(?:[_-]?(?:gl|dx))?", "n"},
    {"rough(?:ness)?", "rgh", "r"},
    {"displacement|height|bump|disp", "hgt", "h"},
    {"gloss(?:iness)?|smoothness", "gls", "g"},
    {"occlusion_?roughness_?metallic|metallic_?roughness", "arm|orm", "ord"},
    {"(?:ambient_?)?occlusion|specular|cavity|metal(?:lic|ness)|translucency", "ao|spec|refl", "s"},
}};

struct MapName {
    MapKind kind;
    std::string set;  // The name, with a slash in place of the word for its kind.
    bool is_by_letter;
};

// By the last word that says what a picture holds.
std::optional<MapName> map_named(const Path& file) {
    constexpr std::size_t kLongestName = 255;
    static const std::vector<std::regex> kPatterns = [] {
        std::vector<std::regex> patterns;
        patterns.reserve(kMapKinds);
        for (const auto& [anywhere, alone, letters] : kMapWords)
            patterns.emplace_back(fmt::format(R"(({})|[^a-z]({})(?![a-z])|_({})(?=(?:_\d+k)?$))",
                                              anywhere, alone, letters));
        return patterns;
    }();
    // The maps of one set may differ in their depth and their variation's number.
    static const std::regex kNoise(R"([-_ ]+|var\d+|16(?:bit)?(?![\dk]))");
    const std::string stem = lower_case(file.stem().string());
    if (stem.size() > kLongestName ||
        std::ranges::count(image_extensions(), extension_of(file)) == 0)
        return std::nullopt;
    std::optional<MapName> last;
    std::pair<std::ptrdiff_t, std::ptrdiff_t> end_and_length{0, 0};
    for (std::size_t kind = 0; kind < kMapKinds; ++kind) {
        for (std::sregex_iterator word(stem.begin(), stem.end(), kPatterns[kind]), end; word != end;
             ++word) {
            const int group = (*word)[1].matched ? 1 : (*word)[2].matched ? 2 : 3;
            const std::pair own{word->position(group) + word->length(group), word->length(group)};
            if (own < end_and_length) continue;
            end_and_length = own;
            std::string before = stem.substr(0, word->position(group));
            std::erase_if(before, [](char letter) {
                return letter == '_' || letter == '-' || letter == ' ';
            });
            last = {static_cast<MapKind>(kind),
                    before + '/' + std::regex_replace(stem.substr(own.first), kNoise, ""),
                    group == 3};
        }
    }
    return last;
}

std::array<Path, kMapKinds> set_around(const Path& file, const MapName& name) {
    std::array<Path, kMapKinds> maps;
    const std::vector<Path> others = files_in(file.parent_path());
    for (const std::string& extension : image_extensions()) {
        for (const Path& other : others) {
            const auto named = extension_of(other) == extension ? map_named(other) : std::nullopt;
            if (named && named->set == name.set && maps.at(named->kind).empty())
                maps.at(named->kind) = other;
        }
    }
    // Letters also number a row of pictures, which seldom gets as far as N.
    return name.is_by_letter && maps[kNormalMap].empty() ? decltype(maps)() : maps;
}

}  // namespace

ScanFiles scan_files_of(const Path& colour) {
    const auto named = map_named(colour);
    if (!named || named->kind != kColourMap) return {colour};
    const std::array<Path, kMapKinds> maps = set_around(colour, *named);
    const MapKind rough = !maps[kRoughnessMap].empty() ? kRoughnessMap
                          : !maps[kPackedMap].empty()  ? kPackedMap
                                                       : kGlossMap;
    return {colour,         maps[kOpacityMap], maps[kNormalMap],
            maps.at(rough), maps[kHeightMap],  rough == kGlossMap};
}

Path colour_of_set(const Path& file) {
    const auto named = map_named(file);
    if (!named || named->kind == kColourMap || !is_file(file)) return file;
    const Path colour = set_around(file, *named)[kColourMap];
    return colour.empty() ? file : colour;
}

std::vector<Path> ScanFiles::on_disk() const {
    std::vector<Path> files{colour, opacity, normal, roughness, height};
    std::erase_if(files, [&](const Path& file) { return file.empty() || embedded.contains(file); });
    return files;
}

std::optional<Image> ScanFiles::read(const Path& map, PixelMeaning meaning, std::string_view key,
                                     Warnings& warnings) const {
    if (map.empty()) return std::nullopt;
    const auto within = embedded.find(map);
    Result<Image> image =
        within == embedded.end() ? load_image(map, meaning) : decode_image(within->second, meaning);
    if (image) return std::move(*image);
    warnings.push_back(fmt::format("{}: {}{}. Doing without that map", key,
                                   within == embedded.end() ? "" : map.string() + ": ",
                                   image.error().message));
    return std::nullopt;
}

Scan complete_scan(Image colour, const ScanFiles& files, std::string_view key, Warnings& warnings) {
    const auto read = [&](const Path& map) {
        return files.read(map, PixelMeaning::data, key, warnings);
    };
    Scan scan{.height = read(files.height)};
    const bool is_opaque =
        std::ranges::all_of(colour.cells, [](Pixel own) { return own.alpha == 255; });
    if (const std::optional<Image> opacity = is_opaque ? read(files.opacity) : std::nullopt) {
        for_each_cell(colour, [&](int x, int y) {
            const Pixel mask = opacity->nearest(colour.uv_of(x, y));
            colour.at(x, y).alpha = std::min(mask.colour.g, mask.alpha);
        });
    }
    std::optional<Image> normal = read(files.normal);
    if (!normal) normal = scan.height;
    if (normal) normal = with_green_up(normal_map_of_image(*normal, 1));
    std::optional<Image> roughness = read(files.roughness);
    if (roughness && files.is_gloss) {
        for (Pixel& pixel : roughness->cells) pixel.colour.g = 255 - pixel.colour.g;
    }
    scan.has_roughness = roughness.has_value();
    if (normal || roughness) {
        scan.surface = paint(colour.width, colour.height, [&](int x, int y) {
            const Vec2 uv = colour.uv_of(x, y);
            return Pixel{normal ? normal->nearest(uv).colour : encode_normal({0, 0, 1}),
                         roughness ? roughness->nearest(uv).colour.g : std::uint8_t{255}};
        });
    }
    scan.colour = std::move(colour);
    return scan;
}

}  // namespace tw
