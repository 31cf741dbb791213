// A windy forest in a window of its own, by TreeLib's names and fixed-function OpenGL.
// With an argument, it saves one frame to that BMP file and ends.
#include <SDL.h>
#include <SDL_opengl.h>
#include <treelib.h>

#include <array>
#include <cmath>
#include <iostream>
#include <random>

namespace {

constexpr int kWidth = 1100;
constexpr int kHeight = 550;
constexpr std::array kSky{0.68F, 0.8F, 0.93F, 1.F};
constexpr std::array kUp{0.F, 1.F, 0.F};

void draw_ground(float seconds) {
    glClearColor(kSky[0], kSky[1], kSky[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.8, 0.8, -0.25, 0.55, 1, 1000);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotatef(3 * seconds, 0, 1, 0);
    glTranslatef(0, -3, 0);

    glEnable(GL_DEPTH_TEST);
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, kSky.data());
    glFogf(GL_FOG_DENSITY, 0.002F);

    glColor3f(0.42F, 0.53F, 0.24F);
    glPushMatrix();
    glRotatef(-90, 1, 0, 0);
    // In tiles, since the fog is worked out at corners.
    for (GLint x = -600; x < 600; x += 30) {
        for (GLint y = -600; y < 600; y += 30) glRecti(x, y, x + 30, y + 30);
    }
    glPopMatrix();
}

bool draw_trees(const std::array<TreeLib::Tree, 3>& trees) {
    std::minstd_rand random(4);  // The same places in every frame.
    std::uniform_real_distribution<float> unit;
    for (std::size_t i = 0; i < 600; ++i) {
        const float range = 20 + 170 * std::pow(unit(random), 0.6F);
        const float bearing = 6.283F * unit(random);
        const std::array position{range * std::sin(bearing), 0.F, range * std::cos(bearing)};
        const std::array right{std::cos(range), 0.F, std::sin(range)};
        TreeLib::putTree(trees[i % trees.size()], position.data(), kUp.data(), right.data());
    }
    return TreeLib::renderComposition();
}

bool save_frame(const char* file) {
    SDL_Surface* picture =
        SDL_CreateRGBSurfaceWithFormat(0, kWidth, kHeight, 24, SDL_PIXELFORMAT_RGB24);
    for (int row = 0; row < kHeight; ++row)
        glReadPixels(0, kHeight - 1 - row, kWidth, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     static_cast<char*>(picture->pixels) + row * picture->pitch);
    const bool saved = SDL_SaveBMP(picture, file) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

int fail(const char* cause) {
    std::cerr << cause << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window* window = SDL_CreateWindow("Forest", 80, 80, kWidth, kHeight, SDL_WINDOW_OPENGL);
    if (SDL_GL_CreateContext(window) == nullptr) return fail(SDL_GetError());

    TreeLib::init(".");
    TreeLib::setAttributefv(nullptr, TL_WIND, std::array{2.F, 0.F, 0.5F}.data());
    const std::array<TreeLib::Tree, 3> trees{TreeLib::createTreeFromSeed(1),
                                             TreeLib::createTreeFromSeed(2),
                                             tw_load_tree("norway_spruce")};
    while (!SDL_QuitRequested()) {
        draw_ground(argc > 1 ? 0 : static_cast<float>(SDL_GetTicks()) / 1000);
        if (!draw_trees(trees)) return fail(TreeLib::error());
        if (argc > 1) return save_frame(argv[1]) ? 0 : fail(SDL_GetError());
        SDL_GL_SwapWindow(window);
    }
    for (TreeLib::Tree tree : trees) TreeLib::discardTree(tree);
    SDL_Quit();
}
