// Small offscreen pictures, and ways to compare them.
#pragma once

#include "app/platform/gl_window.h"
#include "render/renderer.h"
#include "tests/support/trees.h"

namespace tw::test {

class Studio : public testing::Test {
protected:
    // Framed from a little above, so that the ground shows.
    static Shot shot_of(const TreePtr& tree, int side = 128);
    Shot shot_of(const Document& document) { return shot_of(must(builder.build(document))); }
    Image picture(const Shot& shot) { return renderer.photograph(shot); }
    Image picture(const Settings& settings) { return picture(shot_of(sapling(settings))); }
    // The tree alone, on alpha.
    Image cut_out(const Settings& settings);

    std::unique_ptr<GlWindow> context = std::move(*GlWindow::open_offscreen());
    Renderer renderer;
    Builder builder;
};

// The share of pixels that differ visibly.
float difference(const Image& a, const Image& b);
// In linear light, of what is opaque.
Vec3 mean_of(const Image& image);
float brightness(const Image& image);
// The mean alpha.
float cover_of(const Image& image);

}  // namespace tw::test
