#include "app/platform/gl_loader.h"

#include <dlfcn.h>

namespace tw {

// A host that has a context has loaded the OpenGL framework, which exports every function.
CurrentContext current_gl_context() {
    const auto current = reinterpret_cast<void* (*)()>(dlsym(RTLD_DEFAULT, "CGLGetCurrentContext"));
    return {current == nullptr ? nullptr : current(), [](const char* name) {
                return reinterpret_cast<GlFunction>(dlsym(RTLD_DEFAULT, name));
            }};
}

}  // namespace tw
