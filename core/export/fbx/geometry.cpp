#include "core/export/fbx/geometry.h"

#include "core/base/jobs.h"

namespace tw::fbx {
namespace {

// A mesh's arrays, which are all made side by side at the end.
class Arrays {
public:
    Arrays(const ExportNode& node, const Output& output) : node_(node), output_(output) {}

    // `value_of(part, flat, corner)` gives a vector.
    template <class ValueOf>
    void by_vertex(Record& record, ValueOf value_of) {
        add<double>(record, [value_of](const Part& part, const FlatPart& flat,
                                       std::size_t /*first*/, auto put) {
            for (std::size_t corner = 0; corner < flat.corner_count(); ++corner) {
                const auto value = value_of(part, flat, corner);
                for (int axis = 0; axis < value.length(); ++axis) put(value[axis]);
            }
        });
    }
    // Where they list the polygons, each one's last has its bits inverted.
    void corners(Record& record, bool marks_last = false) {
        add<int>(record,
                 [=](const Part& /*part*/, const FlatPart& flat, std::size_t first, auto put) {
                     for (std::size_t triangle = 0; triangle < flat.triangle_count(); ++triangle) {
                         const auto [one, two, three] = flat.triangle(triangle);
                         put(static_cast<int>(first + one));
                         put(static_cast<int>(first + two));
                         put(static_cast<int>(marks_last ? ~(first + three) : first + three));
                     }
                 });
    }
    template <class ValueOf>
    void by_polygon(Record& record, ValueOf value_of) {
        add<int>(record, [value_of](const Part& part, const FlatPart& flat, std::size_t /*first*/,
                                    auto put) {
            const int value = value_of(part);
            for (std::size_t triangle = 0; triangle < flat.triangle_count(); ++triangle) put(value);
        });
    }

    void make() const {
        for_each_chunk(jobs_.size(), 1, [&](Chunk one) { jobs_[one.index](); });
    }

private:
    template <class Number, class FillPart>
    void add(Record& record, FillPart fill_part) {
        jobs_.emplace_back([this, &record, fill_part] {
            record.put_array<Number>([&](auto put) {
                for (std::size_t first = 0; const Part& part : node_.parts) {
                    if (output_.stopped()) return;
                    const FlatPart flat(part);
                    fill_part(part, flat, first, put);
                    first += flat.corner_count();
                }
            });
        });
    }

    const ExportNode& node_;
    const Output& output_;
    std::vector<std::function<void()>> jobs_;
};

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
    std::map<MaterialIndex, int> slot_of;
    for (const Part& part : node.parts) {
        if (slot_of.try_emplace(part.material, slot_of.size()).second && !materials.empty())
            objects.connect(materials[part.material], model);
    }
    const auto [id, geometry] = objects.add("Geometry", node.name, "Geometry", "Mesh");
    objects.connect(id, model);
    geometry.add("GeometryVersion", 124);
    Arrays arrays(node, output);
    // Rounded as floats, they compress to half as much.
    arrays.by_vertex(geometry.add("Vertices"),
                     [](const Part&, const FlatPart& flat, std::size_t i) {
                         return flat.corner(i).position * static_cast<float>(kCentimetres);
                     });
    arrays.corners(geometry.add("PolygonVertexIndex"), true);
    Layers layers(geometry);
    arrays.by_vertex(
        layers.add("LayerElementNormal", 0, "", "ByVertice", "Direct").add("Normals"),
        [](const Part&, const FlatPart& flat, std::size_t i) { return flat.corner(i).normal; });
    arrays.by_polygon(
        layers.add("LayerElementSmoothing", 0, "", "ByPolygon", "Direct").add("Smoothing"),
        [](const Part&) { return 1; });
    if (!materials.empty())
        arrays.by_polygon(layers.add("LayerElementMaterial", 0, "", "ByPolygon", "IndexToDirect")
                              .add("Materials"),
                          [&](const Part& part) { return slot_of.at(part.material); });
    if (scene.has_vertex_colours()) {
        Record& element =
            layers.add("LayerElementColor", 0, "Colour", "ByPolygonVertex", "IndexToDirect");
        arrays.by_vertex(
            element.add("Colors"), [&](const Part& part, const FlatPart& flat, std::size_t i) {
                const Colour colour = to_srgb(scene.colour_at(part, flat, i));
                return Vec4(to_unit(colour.r), to_unit(colour.g), to_unit(colour.b), 1);
            });
        arrays.corners(element.add("ColorIndex"));
    }
    for (int set = 0; set <= scene.extra_uv_sets(); ++set) {
        Record& element = layers.add("LayerElementUV", set, fmt::format("UV{}", set),
                                     "ByPolygonVertex", "IndexToDirect");
        arrays.by_vertex(element.add("UV"),
                         [&scene, set](const Part&, const FlatPart& flat, std::size_t i) {
                             return set == 0 ? flat.corner(i).uv : scene.extra_uv(set, flat, i);
                         });
        arrays.corners(element.add("UVIndex"));
    }
    arrays.make();
    layers.list();
    return id;
}

}  // namespace tw::fbx
