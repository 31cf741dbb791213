#include "render/adapter/plain_textures.h"

#include "core/base/image/paint.h"
#include "core/base/limits.h"

namespace tw {
namespace {

// `shrink` is 2 for an atlas of which only the first cell is wanted.
void fill_texture(const gl::Texture& target, const Texture& source, int shrink) {
    glBindTexture(GL_TEXTURE_2D, target.id());
    GLint mip = 0;
    for (const Image& image : source.mips) {
        glPixelStorei(GL_UNPACK_ROW_LENGTH, image.width);
        glTexImage2D(GL_TEXTURE_2D, mip++, GL_RGBA8, image.width / shrink, image.height / shrink, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.cells.data());
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, mip - 1);
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR,
                     source.kind == Texels::cut_out ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

GLuint filtered(const gl::Texture& texture, float anisotropy) {
    glBindTexture(GL_TEXTURE_2D, texture.id());
    gl::set_anisotropy(anisotropy);
    return texture.id();
}

}  // namespace

std::array<GLuint, 3> PlainTextures::of(const Tree& tree, float anisotropy) {
    std::erase_if(of_materials_, [](const auto& entry) { return entry.first.expired(); });
    const auto texture = [&](const std::shared_ptr<const Texture>& source, int shrink) {
        const auto [entry, added] = of_materials_.try_emplace(source);
        if (added) fill_texture(entry->second, *source, shrink);
        return filtered(entry->second, anisotropy);
    };
    const Material& bark = tree.materials[tree.roles.old_bark];
    return {texture(bark.colour, 1), texture(bark.normal, 1),
            texture(tree.materials[tree.roles.leaves].colour, 2)};
}

GLuint PlainTextures::named(const std::string& name, const std::function<Texture()>& make,
                            float anisotropy) {
    if (!named_.contains(name)) {
        const Texture source = make();
        fill_texture(named_[name], source, 1);
    }
    return filtered(named_.at(name), anisotropy);
}

Result<Image> read_texture(GLuint texture) {
    gl::Size size(0);
    if (glIsTexture(texture) != 0) glBindTexture(GL_TEXTURE_2D, texture);
    if (static_cast<GLuint>(gl::integer(GL_TEXTURE_BINDING_2D)) == texture) {
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size.x);
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size.y);
    }
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMostImageSide)
        return fail("{} is not a 2D texture of 1 to {} pixels a side in this context", texture,
                    kMostImageSide);
    Image image(size.x, size.y);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.cells.data());
    return image;
}

}  // namespace tw
