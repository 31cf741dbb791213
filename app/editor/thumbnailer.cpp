#include "app/editor/thumbnailer.h"

#include "app/editor/upload.h"
#include "core/base/limits.h"
#include "core/files/file_set.h"
#include "core/files/images/codec.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/preset.h"
#include "core/pipeline/build.h"
#include "core/scene/scenery.h"

namespace tw {
namespace {

// All that would not show at this size is left out, and every tree gets the same plain daylight.
Result<TreePtr> build_small(Document document) {
    document.bark.resolution = 64;
    for (Layer& layer : document.layers)
        layer.look.resolution = std::min(layer.look.resolution, 128);
    document.wood.texture_size = 256;
    document.mesh.detail = std::min(document.mesh.detail, 0.3F);
    document.scene = {};
    document.render = {};
    return build_tree(document, {.goal = BuildGoal::viewport});
}

}  // namespace

Path Thumbnailer::cache_file(const ui::Thumbnail& thumbnail, int side) const {
    const std::size_t hash =
        std::hash<std::string>()(TREEWRIGHT_VERSION + write_preset(thumbnail.document, "/"));
    return cache_folder_ / fmt::format("{:016x}-{}.png", hash, side);
}

bool Thumbnailer::load(ui::Thumbnail& thumbnail, int side) const {
    if (!thumbnail.is_lasting) return false;
    const Result<std::string> bytes = thumbnail.supplied.empty()
                                          ? read_file(cache_file(thumbnail, side), kMostImageBytes)
                                          : std::string(thumbnail.supplied);
    const Result<Image> image = bytes ? decode_image(*bytes) : bytes.error();
    if (image) thumbnail.picture = upload_picture(*image);
    return static_cast<bool>(image);
}

void Thumbnailer::start_drawing(int side) {
    drawing_ = std::exchange(building_, nullptr);
    const Result<TreePtr> tree = built_.get();
    if (!tree) {
        std::exchange(drawing_, nullptr)->fault = tree.error().message;
        return;
    }
    // A bare tree is all twigs, which a draft leaves out.
    Shot shot{compose(*tree),
              {},
              gl::Size(side),
              false,
              {.samples = 4, .draft = (*tree)->leaf_count() > 0, .leaves = 30000, .grass = 0}};
    shot.camera.elevation = best_elevation((*tree)->geometry.bounds);
    shot.camera.ground = (*tree)->environment->set.level;
    shot.camera.frame(bounds_to_frame(**tree), 1);
    shot.camera.keep_above_ground();
    renderer_.begin(shot, film_);
}

void Thumbnailer::finish_drawing() {
    const ui::ThumbnailPtr thumbnail = std::exchange(drawing_, nullptr);
    const Image image = film_.read();
    thumbnail->picture = upload_picture(image);
    if (!thumbnail->is_lasting) return;
    // If this fails, it is only drawn again next time.
    if (make_private_folder(cache_folder_))
        static_cast<void>(write_file(cache_file(*thumbnail, image.width), encode_png(image)));
}

void Thumbnailer::advance(std::span<const ui::ThumbnailPtr> wanted, int side) {
    constexpr double kSliceMs = 70;
    if (wanted.empty()) return;
    try {
        if (building_ && !drawing_ &&
            built_.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready)
            start_drawing(side);
        for (const ui::ThumbnailPtr& next : wanted) {
            if (building_ && next->supplied.empty()) continue;
            if (next == drawing_ || next->is_done() || load(*next, side) || building_) continue;
            building_ = next;
            built_ = std::async(std::launch::async, build_small, next->document);
        }
        if (drawing_ && renderer_.advance(kSliceMs)) finish_drawing();
    } catch (const std::exception& exception) {
        if (drawing_) std::exchange(drawing_, nullptr)->fault = exception.what();
    }
}

}  // namespace tw
