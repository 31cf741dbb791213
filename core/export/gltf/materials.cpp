#include "core/export/gltf/materials.h"

namespace tw::gltf {

namespace {

int add_texture(Model& model, int image, bool repeats) {
    tinygltf::Sampler sampler;
    sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
    if (!repeats) sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    tinygltf::Texture texture;
    texture.sampler = append(model.samplers, std::move(sampler));
    texture.source = image;
    return append(model.textures, std::move(texture));
}

void add_images(Model& model, const ExportScene& scene, std::span<const ExportImage> images,
                const Output& output, bool embedded) {
    const auto is_inside = [&](const ExportImage& image) {
        return embedded && !(image.is_shared && output.options.shared_textures);
    };
    std::vector<ExportImage> inside;
    std::vector<ExportImage> beside;
    std::ranges::partition_copy(images, std::back_inserter(inside), std::back_inserter(beside),
                                is_inside);
    output.add_images(beside);
    const std::vector<std::string> files = output.encode(inside);
    for (std::size_t next = 0; const ExportImage& own : images) {
        tinygltf::Image image;
        image.name = scene.name + '_' + own.name;
        image.mimeType = own.is_webp ? "image/webp" : "image/png";
        if (is_inside(own)) {
            image.bufferView = add_view(model, std::as_bytes(std::span(files[next++])));
        } else {
            image.uri = uri_of(output.name_of(own));
        }
        model.images.push_back(image);
    }
}

}  // namespace

void add_materials(Model& model, const ExportScene& scene, const Output& output, bool embedded) {
    using tinygltf::Value;
    std::vector<ExportImage> images;
    for (const ExportMaterial& own : scene.materials) {
        tinygltf::Material& material = model.materials.emplace_back();
        material.name = own.name;
        tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        surface.baseColorTexture.index =
            add_texture(model, append(images, own.colour), own.repeats);
        surface.metallicFactor = 0;
        surface.roughnessFactor = own.roughness_map ? 1 : own.surface.roughness();
        if (own.roughness_map)
            surface.metallicRoughnessTexture.index =
                add_texture(model, append(images, *own.roughness_map), own.repeats);
        if (own.normal)
            material.normalTexture.index =
                add_texture(model, append(images, *own.normal), own.repeats);
        if (own.occlusion)
            material.occlusionTexture.index =
                add_texture(model, append(images, *own.occlusion), own.repeats);
        const auto extend = [&](const std::string& name, const Value::Object& values) {
            material.extensions[name] = Value(values);
            use_extension(model, name);
        };
        const auto texture_info = [](int index) {
            return Value(Value::Object{{"index", Value(index)}});
        };
        if (own.specular)
            extend("KHR_materials_specular", {{"specularFactor", Value(*own.specular)}});
        if (own.surface.transmission() > 0) {
            Value::Object values{
                {"diffuseTransmissionFactor", Value(own.surface.transmission())},
                {"diffuseTransmissionColorTexture", texture_info(surface.baseColorTexture.index)}};
            if (own.translucency_map)
                values["diffuseTransmissionTexture"] = texture_info(
                    add_texture(model, append(images, *own.translucency_map), own.repeats));
            extend("KHR_materials_diffuse_transmission", values);
        }
        if (own.is_cut_out)
            std::tie(material.alphaMode, material.alphaCutoff) = std::pair("MASK", own.cutoff);
        material.doubleSided = own.is_two_sided;
    }

    add_images(model, scene, images, output, embedded);
    for (tinygltf::Texture& texture : model.textures) {
        if (!images[texture.source].is_webp) continue;
        texture.extensions["EXT_texture_webp"] =
            Value(Value::Object{{"source", Value(std::exchange(texture.source, -1))}});
        require_extension(model, "EXT_texture_webp");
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
