#include "app/editor/upload.h"

#include "render/gl/programs.h"

namespace tw {
namespace {

ImTextureID as_imgui_texture(GLuint texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): its type differs between versions.
    return (ImTextureID)(std::intptr_t)texture;
}

}  // namespace

ui::Picture upload_picture(const Image& image) {
    const auto texture = std::make_shared<gl::Texture>();
    gl::bind(gl::Unit::colour, GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.cells.data());
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    return {as_imgui_texture(texture->id()), texture};
}

void draw_premultiplied(unsigned texture, ui::Rect area) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddCallback(
        [](const ImDrawList*, const ImDrawCmd*) { glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); },
        nullptr);
    draw.AddImage(as_imgui_texture(texture), ui::to_im(area.lower), ui::to_im(area.upper), {0, 1},
                  {1, 0});
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui marks it with a special address.
    draw.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

}  // namespace tw
