#include "app/editor/upload.h"

#include "render/gl/programs.h"

namespace tw {

ui::Picture upload_picture(const Image& image) {
    const auto texture = std::make_shared<gl::Texture>();
    gl::bind(gl::Unit::colour, GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.cells.data());
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): its type differs between versions.
    return {(ImTextureID)(std::intptr_t)texture->id(), texture};
}

}  // namespace tw
