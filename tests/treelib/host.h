// A program that embeds the library: its own context, its own camera, and a small picture.
#pragma once

#include <SDL.h>
#include <glad/gl.h>
#include <treelib.h>

#include "core/scene/camera.h"
#include "tests/support/scratch.h"
#include "tests/support/studio.h"

namespace tw::test {

// Its trees are small and quick. The global configuration is put back afterwards.
class Library : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    static void set(tw_tree* tree, const Settings& settings);
    static void put(tw_tree* tree, Vec3 position = Vec3(0), Vec3 right = {1, 0, 0});
    // Writes a square of one colour, and returns its name.
    const char* picture_file(const char* name, Colour colour) const;

    Scratch folder;
    int defaults = 0;  // The slot of the configuration that it found.
};

class HostContext {
public:
    static constexpr int kSide = 160;

    explicit HostContext(bool is_core);
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext();

    void make_current(bool is_current = true) const;
    // Through a call in a core context, and otherwise on the matrix stack.
    void look(const Camera& camera) const;
    // Clears to a grey of alpha 0, draws, and reads.
    static Image frame(const std::function<bool()>& draw = tw_render_composition);

private:
    bool is_core_;
    SDL_Window* window_;
    SDL_GLContext context_;
};

// The stages are vertex, fragment and, if there is a third, geometry.
GLuint use_program(const std::vector<std::string>& stages);

}  // namespace tw::test
