#include "app/treelib/contexts.h"

#include "app/platform/gl_loader.h"
#include "app/treelib/library.h"

namespace tw::lib {
namespace {

// A new context may be given the address of one that is gone. A shader's text tells them apart.
class Tenancy {
public:
    Tenancy() {
        const char* text = kMark.data();
        glShaderSource(mark_, 1, &text, nullptr);
    }
    Tenancy(const Tenancy&) = delete;
    Tenancy& operator=(const Tenancy&) = delete;
    ~Tenancy() { glDeleteShader(mark_); }

    bool is_current() const {
        std::array<char, kMark.size() + 2> text{};
        if (glIsShader(mark_) != 0) glGetShaderSource(mark_, text.size(), nullptr, text.data());
        return text.data() == kMark;
    }

    GuestRenderer renderer;

private:
    static constexpr std::string_view kMark = "// Treewright draws in this context.";
    GLuint mark_ = glCreateShader(GL_VERTEX_SHADER);
};

struct Tenancies {
    std::mutex mutex;
    std::map<void*, std::unique_ptr<Tenancy>> by_context;
};

// Its objects went with their context, and their numbers may now be the host's. The library has
// its own copy of the function pointers, and they are loaded again after this.
void abandon(std::unique_ptr<Tenancy>& tenancy) {
    glDeleteBuffers = glDeleteTextures = glDeleteVertexArrays =
        glDeleteFramebuffers = [](GLsizei, const GLuint*) {};
    glDeleteProgram = glDeleteShader = [](GLuint) {};
    tenancy.reset();
}

void with_tenancy(const std::function<void(std::unique_ptr<Tenancy>&)>& work) {
    // They can only be destroyed with their contexts current, so at exit they are left.
    static Tenancies& all = *new Tenancies;
    thread_local bool is_inside = false;
    if (is_inside) refuse("a pass callback cannot render or preload");
    const CurrentContext context = current_gl_context();
    if (context.id == nullptr) refuse("no OpenGL context is current on this thread");

    const std::scoped_lock lock(all.mutex);
    is_inside = true;
    const std::unique_ptr<bool, void (*)(bool*)> leave(&is_inside, [](bool* in) { *in = false; });
    std::unique_ptr<Tenancy>& tenancy = all.by_context[context.id];
    if (tenancy && !tenancy->is_current()) abandon(tenancy);
    if (!tenancy) {
        const int version = gladLoadGL(context.find_function);
        if (version < GLAD_MAKE_VERSION(3, 3))
            refuse("Treewright needs OpenGL 3.3, and this context has {}.{}",
                   GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
        tenancy = std::make_unique<Tenancy>();
    }
    work(tenancy);
}

}  // namespace

void with_renderer(const std::function<void(GuestRenderer&)>& work) {
    with_tenancy([&](std::unique_ptr<Tenancy>& tenancy) { work(tenancy->renderer); });
}

}  // namespace tw::lib

using namespace tw::lib;

bool tw_release_context() {
    return guarded([] { with_tenancy([](std::unique_ptr<Tenancy>& own) { own.reset(); }); });
}
