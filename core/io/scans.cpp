#include "core/io/scans.h"

#include <regex>

#include "core/base/text.h"
#include "core/image/codec.h"
#include "core/image/normal_map.h"
#include "core/image/paint.h"
#include "core/io/image_file.h"

namespace tw {
namespace {

enum MapKind : std::uint8_t { kColourMap, kOpacityMap, kNormalMap, kRoughnessMap, kHeightMap };

// The last word of a name that says what it holds, and the rest of the name.
std::optional<std::pair<MapKind, std::string>> map_named(const Path& file) {
    constexpr std::size_t kLongestName = 255;
    if (file.stem().string().size() > kLongestName) return std::nullopt;
    // The shortest words must stand alone, and the others may be run into the name.
    static const std::regex kName(
        "(base_?colou?r|colou?r|albedo|diffuse|diff|[^a-z]col(?![a-z]))|(opacity|alpha|mask)|"
        "((?:normal|nrm|[^a-z]nor(?![a-z]))(?:[_-]?(?:gl|dx|opengl|directx))?)|(rough(?:ness)?)|"
        "(displacement|height|bump|disp)");
    static const std::regex kPicture("\\.(png|jpe?g|tga|bmp)");
    const std::string stem = lower_case(file.stem().string());

    if (!std::regex_match(extension_of(file), kPicture)) return std::nullopt;
    std::optional<std::pair<MapKind, std::string>> last;
    for (std::sregex_iterator word(stem.begin(), stem.end(), kName), end; word != end; ++word) {
        int kind = 0;
        while (!(*word)[1 + kind].matched) ++kind;
        std::string rest =
            stem.substr(0, word->position()) + stem.substr(word->position() + word->length());
        std::erase_if(rest,
                      [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
        last = {static_cast<MapKind>(kind), rest};
    }
    return last;
}

std::array<Path, 5> set_around(const Path& file, const std::string& rest) {
    std::array<Path, 5> maps;
    for (const char* extension : {".bmp", ".tga", ".jpeg", ".jpg", ".png"}) {
        for (const Path& other : files_in(file.parent_path(), extension)) {
            if (const auto named = map_named(other); named && named->second == rest)
                maps.at(named->first) = other;
        }
    }
    return maps;
}

}  // namespace

ScanFiles scan_files_of(const Path& colour) {
    const auto named = map_named(colour);
    if (!named || named->first != kColourMap) return {colour};
    const std::array<Path, 5> maps = set_around(colour, named->second);
    return {colour, maps[kOpacityMap], maps[kNormalMap], maps[kRoughnessMap], maps[kHeightMap]};
}

Path colour_of_set(const Path& file) {
    const auto named = map_named(file);
    if (!named || named->first == kColourMap) return file;
    const Path colour = set_around(file, named->second)[kColourMap];
    return colour.empty() ? file : colour;
}

Scan complete_scan(Image colour, const ScanFiles& files, std::string_view key, Warnings& warnings) {
    const auto read = [&](const Path& file) -> std::optional<Image> {
        if (file.empty()) return std::nullopt;
        Result<Image> map = load_image(file);
        if (map) return std::move(*map);
        warnings.push_back(fmt::format("{}: {}. Doing without that map", key, map.error().message));
        return std::nullopt;
    };
    Scan scan{.height = read(files.height)};
    const bool is_opaque =
        std::ranges::all_of(colour.cells, [](Pixel own) { return own.alpha == 255; });
    if (const std::optional<Image> opacity = is_opaque ? read(files.opacity) : std::nullopt) {
        for_each_cell(colour, [&](int x, int y) {
            colour.at(x, y).alpha = opacity->nearest(colour.uv_of(x, y)).colour.g;
        });
    }
    std::optional<Image> normal = read(files.normal);
    if (!normal) normal = scan.height;
    if (normal) normal = with_green_up(normal_map_of_image(*normal, 1));
    const std::optional<Image> roughness = read(files.roughness);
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
