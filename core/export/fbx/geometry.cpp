#include "core/export/fbx/geometry.h"

#include <glm/gtc/type_ptr.hpp>

namespace tw::fbx {
namespace {

// `value_of(part, flat, corner)` gives a vector.
template <class ValueOf>
std::vector<double> by_vertex(const ExportNode& node, const Output& output, ValueOf value_of) {
    std::vector<double> numbers;
    for (const Part& part : node.parts) {
        const FlatPart flat(part);
        const std::size_t count = output.stopped() ? 0 : flat.corner_count();
        for (std::size_t corner = 0; corner < count; ++corner) {
            const auto value = value_of(part, flat, corner);
            numbers.insert(numbers.end(), glm::value_ptr(value),
                           glm::value_ptr(value) + value.length());
        }
    }
    return numbers;
}

// What lies on a mesh is in elements, which numbered layers then list.
class Layers {
public:
    explicit Layers(Record& geometry) : geometry_(geometry) {}

    Record& add(const std::string& type, int layer, const std::string& name,
                std::string_view mapping, std::string_view reference) {
        Record& element = geometry_.add(type, layer);
        element.add("Version", 101);
        element.add("Name", name);
        element.add("MappingInformationType", mapping);
        element.add("ReferenceInformationType", reference);
        types_[layer].push_back(type);
        return element;
    }

    void list() {
        for (const auto& [number, types] : types_) {
            Record& layer = geometry_.add("Layer", number);
            layer.add("Version", 100);
            for (const std::string& type : types) {
                Record& entry = layer.add("LayerElement");
                entry.add("Type", type);
                entry.add("TypedIndex", number);
            }
        }
    }

private:
    Record& geometry_;
    std::map<int, std::vector<std::string>> types_;
};

}  // namespace

Id add_geometry(Objects& objects, Id model, const ExportScene& scene, const ExportNode& node,
                std::span<const Id> materials, const Output& output) {
    std::vector<int> corners;
    std::vector<int> slots;
    std::map<MaterialIndex, int> slot_of;
    for (std::size_t first = 0; const Part& part : node.parts) {
        const auto [slot, is_new] = slot_of.try_emplace(part.material, slot_of.size());
        if (is_new && !materials.empty()) objects.connect(materials[part.material], model);
        const FlatPart flat(part);
        for (std::size_t triangle = 0; triangle < flat.triangle_count(); ++triangle) {
            for (const std::size_t corner : flat.triangle(triangle))
                corners.push_back(static_cast<int>(first + corner));
        }
        slots.insert(slots.end(), flat.triangle_count(), slot->second);
        first += flat.corner_count();
    }
    // A polygon's last corner has its bits inverted.
    std::vector<int> polygons = corners;
    for (std::size_t last = 2; last < polygons.size(); last += 3) polygons[last] = ~polygons[last];

    const auto [id, geometry] = objects.add("Geometry", node.name, "Geometry", "Mesh");
    objects.connect(id, model);
    geometry.add("GeometryVersion", 124);
    geometry.add("Vertices",
                 by_vertex(node, output, [](const Part&, const FlatPart& flat, std::size_t i) {
                     return glm::dvec3(flat.corner(i).position) * kCentimetres;
                 }));
    geometry.add("PolygonVertexIndex", polygons);
    Layers layers(geometry);
    layers.add("LayerElementNormal", 0, "", "ByVertice", "Direct")
        .add("Normals",
             by_vertex(node, output, [](const Part&, const FlatPart& flat, std::size_t i) {
                 return flat.corner(i).normal;
             }));
    layers.add("LayerElementSmoothing", 0, "", "ByPolygon", "Direct")
        .add("Smoothing", std::vector<int>(slots.size(), 1));
    if (!materials.empty())
        layers.add("LayerElementMaterial", 0, "", "ByPolygon", "IndexToDirect")
            .add("Materials", slots);
    if (scene.has_vertex_colours()) {
        Record& element =
            layers.add("LayerElementColor", 0, "Colour", "ByPolygonVertex", "IndexToDirect");
        element.add(
            "Colors",
            by_vertex(node, output, [&](const Part& part, const FlatPart& flat, std::size_t i) {
                const Colour colour = to_srgb(scene.colour_at(part, flat, i));
                return Vec4(to_unit(colour.r), to_unit(colour.g), to_unit(colour.b), 1);
            }));
        element.add("ColorIndex", corners);
    }
    for (int set = 0; set <= scene.extra_uv_sets(); ++set) {
        Record& element = layers.add("LayerElementUV", set, fmt::format("UV{}", set),
                                     "ByPolygonVertex", "IndexToDirect");
        element.add("UV",
                    by_vertex(node, output, [&](const Part&, const FlatPart& flat, std::size_t i) {
                        return set == 0 ? flat.corner(i).uv : scene.extra_uv(set, flat, i);
                    }));
        element.add("UVIndex", corners);
    }
    layers.list();
    return id;
}

}  // namespace tw::fbx
