// Finds the OpenGL context that a host has made current, by whatever means it made it.
#pragma once

namespace tw {

using GlFunction = void (*)();

struct CurrentContext {
    void* id = nullptr;  // Null if there is none.
    GlFunction (*find_function)(const char* name) = nullptr;
};

CurrentContext current_gl_context();

}  // namespace tw
