#include "core/files/trees/other_programs.h"

#include <array>

namespace tw {
namespace {

struct ForeignFormat {
    std::string_view extension;
    std::array<std::string_view, 2> marks;  // Text that such a file holds.
    std::string_view what;
    std::string_view advice = "Treewright cannot read it; start from a built-in preset instead";
};

constexpr std::string_view kRetype =
    "Treewright cannot read it, but has the same Weber-Penn parameters, so its values can be typed "
    "in";
constexpr std::string_view kRename = "Give it the ending .lsys to open it as a grammar";

// The first that fits is taken.
constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {".py", {"leaf_blos_num", "g_scale"}, "a preset of Blender's TreeGen add-on", kRetype},
    {".py", {"levels", "branches"}, "a preset of Blender's Sapling add-on", kRetype},
    {".py", {"levels", "ratio"}, "a preset of Blender's Sapling add-on", kRetype},
    {".json", {"\"branch\"", "\"leaves\""}, "a preset of EZ-Tree"},
    {".json", {"\"twigScale\"", "\"trunkLength\""}, "a preset of proctree or SnappyTree"},
    {".json", {"\"favor_", "\"grow_"}, "a preset of The Grove"},
    {".grove", {}, "a file of The Grove"},
    {".spm", {}, "a file of SpeedTree"},
    {".spt", {}, "a file of SpeedTree"},
    {".srt", {}, "a file of SpeedTree"},
    {".st", {}, "a file of SpeedTree"},
    {".st9", {}, "a file of SpeedTree"},
    {".ngp", {}, "a file of ngPlant"},
    {".tre", {}, "a file of Tree It"},
    {".xfr", {}, "a file of Xfrog"},
    {".lpy", {}, "a model of L-Py", "Its plain rules can be pasted into a .lsys file"},
    {".l", {}, "a model of cpfg or lpfg", kRename},
});

}  // namespace

Result<> check_not_foreign(std::string_view extension, std::string_view start) {
    const auto holds = [&](std::string_view mark) {
        return start.find(mark) != std::string_view::npos;
    };
    for (const ForeignFormat& format : kForeignFormats) {
        if (format.extension == extension && std::ranges::all_of(format.marks, holds))
            return fail("it looks like {}. {}", format.what, format.advice);
    }
    return {};
}

}  // namespace tw
