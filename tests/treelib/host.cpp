#include "tests/treelib/host.h"

#include "app/platform/system.h"
#include "core/files/images/png_writer.h"

namespace tw::test {

void Library::SetUp() {
    ASSERT_TRUE(TreeLib::load((folder / "treelib.so").c_str()));
    defaults = tw_save_attributes();
    tw_set_time(1);
    set(nullptr, {"TL_AGE=9", "bark.resolution=64", "leaf.resolution=64", "lod.texture_size=256",
                  "lod.budgets=600,200", "lod.billboard_size=32"});
}

void Library::TearDown() {
    tw_flush_composition();
    tw_set_pass_callback(nullptr, nullptr);
    tw_load_attributes(nullptr, defaults);
}

void Library::set(tw_tree* tree, const Settings& settings) {
    for (const std::string& setting : settings) {
        const std::size_t split = setting.find('=');
        ASSERT_TRUE(tw_set_parameter(tree, setting.substr(0, split).c_str(), &setting[split + 1]))
            << tw_error();
    }
}

void Library::put(tw_tree* tree, Vec3 position, Vec3 right) {
    ASSERT_TRUE(TreeLib::putTree(tree, &position.x, &kUp.x, &right.x)) << tw_error();
}

const char* Library::picture_file(const char* name, Colour colour) const {
    folder.write(name, encode_png(Image(8, 8, {colour, 255})));
    return name;
}

HostContext::HostContext(bool is_core) : is_core_(is_core) {
    if (SDL_GetCurrentVideoDriver() == nullptr) SDL_VideoInit(drivers_for_no_window());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_core
                                                         ? SDL_GL_CONTEXT_PROFILE_CORE
                                                         : SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window_ = SDL_CreateWindow("", 0, 0, kSide, kSide, SDL_WINDOW_OPENGL);
    context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) throw std::runtime_error(SDL_GetError());
    gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress));
    look({.target = {0, 3, 0}, .distance = 14, .elevation = 15});
}

HostContext::~HostContext() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
}

void HostContext::make_current(bool is_current) const {
    SDL_GL_MakeCurrent(window_, is_current ? context_ : nullptr);
}

void HostContext::look(const Camera& camera) const {
    const Mat4 view = camera.view();
    const Mat4 projection = camera.projection(1);
    if (is_core_) {
        tw_set_camera(&view[0].x, &projection[0].x);
        return;
    }
    tw_set_camera(nullptr, nullptr);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(&projection[0].x);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(&view[0].x);
}

Image HostContext::frame(const std::function<bool()>& draw) {
    glClearColor(0.6F, 0.6F, 0.6F, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    EXPECT_TRUE(draw()) << tw_error();
    Image image(kSide, kSide);
    glReadPixels(0, 0, kSide, kSide, GL_RGBA, GL_UNSIGNED_BYTE, image.cells.data());
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    return image;
}

GLuint use_program(const std::vector<std::string>& stages) {
    const GLuint program = glCreateProgram();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const GLuint shader = glCreateShader(
            std::array<GLenum, 3>{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_GEOMETRY_SHADER}.at(i));
        const char* text = stages[i].c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

}  // namespace tw::test
