#include "core/export/usd/materials.h"

namespace tw::usd {
namespace {

void add_network(Text& out, const ExportMaterial& material, const std::string& path,
                 const AddImage& add_image) {
    const auto open_shader = [&](std::string_view name, std::string_view id) {
        out.open(fmt::format("def Shader \"{}\"", name));
        out.line("uniform token info:id = \"{}\"", id);
    };
    const auto add_texture = [&](std::string_view name, const ExportImage& image) {
        open_shader(name, "UsdUVTexture");
        // Triple marks let a name hold an @.
        out.line("asset inputs:file = @@@./{}@@@", add_image(image));
        out.line("token inputs:sourceColorSpace = \"{}\"", name == "colour" ? "sRGB" : "raw");
        out.line("float2 inputs:st.connect = <{}/uv.outputs:result>", path);
        for (const char axis : {'S', 'T'})
            out.line("token inputs:wrap{} = \"{}\"", axis, material.repeats ? "repeat" : "clamp");
        if (name == "normal") {
            out.line("float4 inputs:scale = (2, 2, 2, 1)");
            out.line("float4 inputs:bias = (-1, -1, -1, 0)");
        }
        for (const char* output : {"float3 outputs:rgb", "float outputs:r", "float outputs:a"})
            out.line("{}", output);
        out.close();
    };
    const auto connect = [&](std::string_view input, std::string_view output) {
        out.line("{}.connect = <{}/{}>", input, path, output);
    };

    // UsdPreviewSurface cannot let light through, so these are for the user's own shaders.
    if (material.surface.transmission() > 0)
        out.line("float inputs:diffuseTransmission = {:.3g}", material.surface.transmission());
    if (material.translucency_map)
        out.line("asset inputs:diffuseTransmissionMap = @@@./{}@@@",
                 add_image(*material.translucency_map));
    connect("token outputs:surface", "surface.outputs:surface");
    open_shader("surface", "UsdPreviewSurface");
    connect("color3f inputs:diffuseColor", "colour.outputs:rgb");
    if (material.is_cut_out) {
        connect("float inputs:opacity", "colour.outputs:a");
        out.line("float inputs:opacityThreshold = {:.3g}", material.cutoff);
    }
    if (material.normal) connect("normal3f inputs:normal", "normal.outputs:rgb");
    if (material.occlusion) connect("float inputs:occlusion", "occlusion.outputs:r");
    material.roughness_map
        ? connect("float inputs:roughness", "roughness.outputs:r")
        : out.line("float inputs:roughness = {:.3g}", material.surface.roughness());
    if (material.specular) {
        // The index of refraction that reflects this share of the usual 4%.
        const double root = std::sqrt(0.04 * *material.specular);
        out.line("float inputs:ior = {:.3g}", (1 + root) / (1 - root));
    }
    out.line("token outputs:surface");
    out.close();

    open_shader("uv", "UsdPrimvarReader_float2");
    out.line("string inputs:varname = \"st\"");
    out.line("float2 outputs:result");
    out.close();
    add_texture("colour", material.colour);
    if (material.normal) add_texture("normal", *material.normal);
    if (material.occlusion) add_texture("occlusion", *material.occlusion);
    if (material.roughness_map) add_texture("roughness", *material.roughness_map);
}

}  // namespace

std::string material_path(const ExportScene& scene, MaterialIndex material) {
    return fmt::format("/{}/materials/{}", prim_name(scene.name),
                       prim_name(scene.materials[material].name));
}

void add_materials(Text& out, const ExportScene& scene, const AddImage& add_image) {
    out.open("def Scope \"materials\"");
    for (MaterialIndex index = 0; const ExportMaterial& material : scene.materials) {
        out.open(fmt::format("def Material \"{}\"", prim_name(material.name)));
        add_network(out, material, material_path(scene, index++), add_image);
        out.close();
    }
    out.close();
}

}  // namespace tw::usd
