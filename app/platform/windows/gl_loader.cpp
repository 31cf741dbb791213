#include "app/platform/gl_loader.h"

#include <windows.h>

namespace tw {
namespace {

// The driver has the functions that came after OpenGL 1.1, and Windows has the others.
GlFunction find_gl_function(const char* name) {
    PROC found = wglGetProcAddress(name);
    if (found == nullptr) found = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GlFunction>(found);
}

}  // namespace

CurrentContext current_gl_context() {
    return {wglGetCurrentContext(), find_gl_function};
}

}  // namespace tw
