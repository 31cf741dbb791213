#include "core/export/gltf/materials.h"

namespace tw::gltf {

namespace {

int add_texture(tinygltf::Model& model, int image, bool repeats) {
    tinygltf::Sampler sampler;
    sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
    if (!repeats) sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    tinygltf::Texture texture;
    texture.sampler = append(model.samplers, std::move(sampler));
    texture.source = image;
    return append(model.textures, std::move(texture));
}

}  // namespace

void add_materials(tinygltf::Model& model, const ExportScene& scene, const Output& output,
                   bool embedded) {
    std::vector<ExportImage> images;
    for (const ExportMaterial& own : scene.materials) {
        tinygltf::Material& material = model.materials.emplace_back();
        material.name = own.name;
        tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        surface.baseColorTexture.index =
            add_texture(model, append(images, own.colour), own.repeats);
        surface.metallicFactor = 0;
        surface.roughnessFactor = own.roughness_map ? 1 : own.roughness;
        if (own.roughness_map)
            surface.metallicRoughnessTexture.index =
                add_texture(model, append(images, *own.roughness_map), own.repeats);
        if (own.normal)
            material.normalTexture.index =
                add_texture(model, append(images, *own.normal), own.repeats);
        if (own.specular) {
            const std::string extension = "KHR_materials_specular";
            material.extensions[extension] = tinygltf::Value(
                tinygltf::Value::Object{{"specularFactor", tinygltf::Value(*own.specular)}});
            if (std::ranges::count(model.extensionsUsed, extension) == 0)
                model.extensionsUsed.push_back(extension);
        }
        if (own.is_cut_out) material.alphaMode = "MASK";
        material.doubleSided = own.is_two_sided;
    }

    const std::vector<std::string> pngs = encode_images(images, output.progress);
    for (std::size_t index = 0; index < images.size(); ++index) {
        tinygltf::Image& image = model.images.emplace_back();
        image.name = scene.name + '_' + images[index].name;
        image.mimeType = "image/png";
        if (embedded) {
            image.bufferView = add_view(model, std::as_bytes(std::span(pngs[index])));
        } else {
            const std::string name = images[index].file_name(output.path);
            image.uri = uri_of(name);
            output.add_companion(name, pngs[index]);
        }
    }
}

std::string uri_of(std::string_view name) {
    constexpr std::string_view kPlain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
    std::string uri;
    for (const char letter : name) {
        uri += kPlain.find(letter) != std::string_view::npos
                   ? std::string(1, letter)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

}  // namespace tw::gltf
