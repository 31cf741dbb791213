#include "app/platform/gl_loader.h"

#include <dlfcn.h>

#include <array>

namespace tw {

CurrentContext current_gl_context() {
    constexpr std::array<std::array<const char*, 3>, 3> kWays{{
        {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
        {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
        {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"},
    }};
    for (const auto& [file, current_name, find_name] : kWays) {
        // Only one that the host has loaded can hold its context. It then stays, as its functions
        // are kept.
        void* library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (library == nullptr) continue;
        const auto current = reinterpret_cast<void* (*)()>(dlsym(library, current_name));
        const auto find = reinterpret_cast<GlFunction (*)(const char*)>(dlsym(library, find_name));
        dlclose(library);
        if (void* id = current != nullptr && find != nullptr ? current() : nullptr)
            return {id, find};
    }
    return {};
}

}  // namespace tw
