// treewright render
#include <charconv>

#include "app/cli/commands.h"
#include "app/platform/gl_window.h"
#include "core/base/limits.h"
#include "core/image/codec.h"
#include "render/renderer.h"

namespace tw::cli {
namespace {

Result<gl::Size> parse_size(const std::string& text) {
    gl::Size size(0);
    const char* end = text.data() + text.size();
    const char* cross = std::from_chars(text.data(), end, size.x).ptr;
    const bool whole = cross != end && (*cross == 'x' || *cross == 'X') &&
                       std::from_chars(cross + 1, end, size.y).ptr == end;
    if (whole && std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= kMostImageSide)
        return size;
    return fail("--size cannot be '{}': it must be WxH, each from 1 to {}", text, kMostImageSide);
}

Result<> check_ranges(const Options& options) {
    struct Bounded {
        const char* name;
        float value;
        float least;
        float most;
    };
    std::vector<Bounded> numbers{{"--azimuth", options.azimuth.value_or(0), -3600, 3600},
                                 {"--elevation", options.elevation.value_or(0), -90, 90},
                                 {"--zoom", options.zoom, 0.001F, 1000},
                                 {"--time", options.time.value_or(0), -1e6F, 1e6F}};
    for (const float coordinate : options.target)
        numbers.push_back({"--target", coordinate, -1e5F, 1e5F});
    for (const auto& [name, value, least, most] : numbers) {
        if (!(value >= least && value <= most))
            return fail("{} cannot be {}: it must be from {} to {}", name, value, least, most);
    }
    if (extension_of(options.output) != ".png")
        return fail("cannot write {}: the name must end in .png", options.output);
    return {};
}

Camera camera_for(const Options& options, const Box& bounds, gl::Size size) {
    Camera camera;
    camera.azimuth = options.azimuth.value_or(camera.azimuth);
    camera.elevation = options.elevation.value_or(camera.elevation);
    camera.frame(bounds, Vec2(size).x / Vec2(size).y);
    camera.distance /= options.zoom;
    if (!options.target.empty())
        camera.target = {options.target[0], options.target[1], options.target[2]};
    if (!options.transparent) camera.keep_above_ground();
    return camera;
}

}  // namespace

Result<> run_render(const Options& options, const Console& console) {
    const Result<gl::Size> size = parse_size(options.size);
    if (!size) return size.error();
    if (Result<> valid = check_ranges(options); !valid) return valid;
    const Result<TreePtr> tree = chosen_tree(options, Parts::lighting, console);
    if (!tree) return tree.error();
    const Result<std::unique_ptr<GlWindow>> context = GlWindow::open_offscreen();
    if (!context) return context.error();

    Shot shot{compose(*tree), camera_for(options, (*tree)->geometry.bounds, *size), *size,
              options.transparent};
    shot.composition.time = options.time;
    if (Result<> written = write_file(options.output, encode_png(Renderer().photograph(shot)));
        !written)
        return written;
    console.out << options.output << '\n';
    return {};
}

}  // namespace tw::cli
