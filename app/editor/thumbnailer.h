// Draws the thumbnails that the editor shows, a slice a frame. Trees are built on another thread.
#pragma once

#include <future>

#include "core/files/files.h"
#include "render/renderer.h"
#include "ui/state/thumbnail.h"

namespace tw {

class Thumbnailer {
public:
    explicit Thumbnailer(Path cache_folder) : cache_folder_(std::move(cache_folder)) {}

    void advance(std::span<const ui::ThumbnailPtr> wanted, int side);

private:
    bool load(ui::Thumbnail& thumbnail, int side) const;
    Path cache_file(const ui::Thumbnail& thumbnail, int side) const;
    void start_drawing(int side);
    void finish_drawing();

    Path cache_folder_;
    Renderer renderer_;
    Film film_{Film::Use::reading};
    ui::ThumbnailPtr drawing_;
    // While one is drawn, the next is built.
    ui::ThumbnailPtr building_;
    std::future<Result<TreePtr>> built_;
};

}  // namespace tw
