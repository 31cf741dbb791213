#include "core/foliage/own_organ.h"

#include <map>
#include <regex>

#include "core/base/geometry/pieces.h"
#include "core/base/geometry/seating.h"
#include "core/base/geometry/simplify.h"
#include "core/base/limits.h"
#include "core/files/meshes/model_file.h"
#include "core/foliage/shoot_cards.h"

namespace tw {
namespace {

// A mesh says which of its surfaces are wood only by what they are called.
bool is_wood(const ModelMaterial& material) {
    static const std::regex kWood("bark|wood|twig|branch|stem|stalk|trunk", std::regex::icase);
    static const std::regex kBlade("lea[fv]|needle|foliage|petal", std::regex::icase);
    return std::regex_search(material.name, kWood) && !std::regex_search(material.name, kBlade);
}

// Tangents follow the texture, as a normal map needs.
void add_tangents(Mesh& mesh, float flutter) {
    std::vector<Vec3> sums(mesh.vertices.size(), Vec3(0));
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        const Vertex& a = mesh.vertices[mesh.index(i)];
        const Vertex& b = mesh.vertices[mesh.index(i + 1)];
        const Vertex& c = mesh.vertices[mesh.index(i + 2)];
        const Vec2 one = b.uv - a.uv;
        const Vec2 two = c.uv - a.uv;
        const Vec3 along_u =
            ((b.position - a.position) * two.y - (c.position - a.position) * one.y) *
            (one.x * two.y < one.y * two.x ? -1.F : 1.F);
        for (std::size_t corner = i; corner < i + 3; ++corner)
            sums[mesh.index(corner)] += normalize_or(along_u, Vec3(0));
    }
    for (std::size_t index = 0; Vertex & vertex : mesh.vertices) {
        vertex.tangent = pack(normalize_or(sums[index++], unpack(vertex.tangent)));
        vertex.tangent[3] = static_cast<std::int8_t>(127 * flutter);
    }
}

// Blades follow the season. Wood and fruit keep their colours, and their texture may repeat.
Material wearing(const OrganSpec& spec, const Scan& scan, bool is_blade) {
    constexpr int kMostSide = 1024;
    constexpr int kLeastSide = 32;
    Document wearer{.season = spec.year, .leaf = spec.look};
    wearer.leaf.resolution =
        std::clamp(std::max(scan.colour.width, scan.colour.height), kLeastSide, kMostSide);
    if (!is_blade)
        wearer.leaf = {.variation = 0, .evergreen = true, .resolution = wearer.leaf.resolution};
    Material material = material_of_leaves(wearer, {&scan, 1}).leaves;
    if (is_blade) return material;
    material.colour =
        std::make_shared<Texture>(make_texture(opaque(material.colour->image()), Texels::colour));
    material.leaf_optics.reset();
    return material;
}

void add_piece(Mesh mesh, const ModelMaterial& own, Prototypes& organ) {
    constexpr float kFlutter = 0.25F;  // Whole blades move, so it must be slight.
    constexpr int kCardSide = 128;
    constexpr std::size_t kLeastForCards = 16;
    const OrganSpec& spec = organ.spec;
    const bool is_stem = is_wood(own);
    const bool is_blade = !is_stem && spec.layer.organ < Organ::fruit;
    add_tangents(mesh, is_blade ? kFlutter : 0);
    const Scan scan = scan_of(own, "a layer's mesh", organ.own.report.warnings);
    Material material = wearing(spec, scan, is_blade);
    material.polish = !is_stem && spec.layer.organ == Organ::fruit ? 1 : 0;
    material.name = organ.materials.empty()
                        ? ""
                        : fmt::format("{}{}_", identifier(own.name), organ.materials.size());
    const MaterialIndex index = organ.materials.size();
    organ.materials.push_back(material);

    const RenderState state{.is_two_sided = is_blade,
                            .alpha_test = is_blade && coverage(scan.colour) < 1};
    const std::size_t triangles = mesh.triangle_count();
    const auto form = [&](Mesh made) {
        return Form{index, state, std::make_shared<Mesh>(std::move(made))};
    };
    Forms forms{{form(mesh), form(simplified(mesh, triangles / 4, 0.02F)),
                 form(simplified(mesh, triangles / 16, 0.1F))}};
    forms.solid = forms.chain[Forms::kPlain];
    forms.reach = reach_of(mesh);
    forms.grain = forms.reach / (is_green(spec.layer.organ) ? 4.F : 1.F);
    if (is_blade && triangles > kLeastForCards) {
        const ShootCards cards(mesh, state.alpha_test);
        forms.chain[Forms::kLightest] = {index + 1, kCutOutState,
                                         std::make_shared<Mesh>(cards.mesh(0))};
        organ.materials.push_back(cards.bake(material, kCardSide));
        organ.materials.back().name = "shoot_" + material.name;
    }
    const bool is_leaf = is_blade && is_green(spec.layer.organ);
    if (is_leaf) organ.shade += mesh.area() * coverage(scan.colour) / 2;
    organ.pieces.push_back({0, is_stem, forms, is_leaf ? count_pieces(mesh) : 0});
}

}  // namespace

Result<> read_own_organ(Prototypes& organ) {
    const Layer& layer = organ.spec.layer;
    Result<Model> model = load_model(layer.mesh, kMostShootMeshTriangles);
    if (!model) return model.error();
    // A shoot keeps its size through the year, as its twig does.
    const float size = layer.length * (is_shoot(layer.organ) ? 1 : organ.spec.life.growth);
    Mesh whole = seated(std::move(model->mesh),
                        layer.organ >= Organ::fruit ? Seating::fruit : Seating::shoot);
    for (Vertex& vertex : whole.vertices) vertex.position *= size;

    const ModelMaterial unnamed{.colour = organ.spec.look.colour};
    const auto material = [&](int index) -> const ModelMaterial& {
        return index < 0 ? unnamed : model->materials.at(index);
    };
    std::map<int, std::vector<std::uint32_t>> surfaces;
    for (std::size_t i = 0; i < whole.index_count(); ++i)
        surfaces[model->material_of[i / 3]].push_back(whole.index(i));
    if (surfaces.size() > kMostModelMaterials)
        return fail("{} is past the limit of {} materials", layer.mesh, kMostModelMaterials);
    for (const std::string& warning : model->warnings)
        organ.own.report.warnings.push_back("a layer's mesh: " + warning);
    // The blades come first.
    for (const bool wood : {false, true}) {
        for (const auto& [index, indices] : surfaces) {
            if (is_wood(material(index)) == wood)
                add_piece(part_of_mesh(whole, indices), material(index), organ);
        }
    }
    return {};
}

}  // namespace tw
