#include "core/foliage/own_model.h"

#include <regex>

#include "core/base/geometry/pieces.h"
#include "core/base/geometry/simplify.h"
#include "core/base/text.h"
#include "core/foliage/shoot_cards.h"

namespace tw {
namespace {

// A mesh says which of its surfaces are wood only by what they are called.
bool is_wood(const ModelSurface& surface) {
    static const std::regex kWood("bark|wood|twig|branch|stem|stalk|trunk", std::regex::icase);
    static const std::regex kBlade("lea[fv]|needle|foliage|petal", std::regex::icase);
    return std::regex_search(surface.name, kWood) && !std::regex_search(surface.name, kBlade);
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
Material wearing(LayerSpec layer, const Scan& scan, bool is_blade) {
    constexpr int kMostSide = 1024;
    constexpr int kLeastSide = 32;
    layer.look.resolution =
        std::clamp(std::max(scan.colour.width, scan.colour.height), kLeastSide, kMostSide);
    if (!is_blade) layer.look.variation = layer.life.spring = layer.life.autumn = 0;
    Material material = material_of_scans(layer, {&scan, 1});
    if (is_blade) return material;
    material.colour =
        std::make_shared<Texture>(make_texture(opaque(material.colour->image()), Texels::colour));
    material.leaf_optics.reset();
    return material;
}

// `member` is the layer whose kind of organ the model is.
void add_piece(const ModelSurface& surface, int member, Prototypes& made) {
    constexpr float kFlutter = 0.25F;  // Whole blades move, so it must be slight.
    constexpr int kCardSide = 128;
    constexpr std::size_t kLeastForCards = 16;
    const LayerSpec& layer = made.group[member];
    const Stalk& stalk = made.group[0].stalk;
    const Scan& scan = surface.scan;
    const bool is_twig = stalk.kind == StalkKind::twig;
    const bool is_stalk = is_wood(surface);
    const bool is_blade = !is_stalk && !is_turned(layer.organ.kind);
    Mesh mesh = surface.mesh;
    // A shoot keeps its size through the year, as its twig does.
    for (Vertex& vertex : mesh.vertices)
        vertex.position *= stalk.length * (is_twig ? 1 : layer.life.growth);
    add_tangents(mesh, is_blade ? kFlutter : 0);
    Material material = wearing(layer, scan, is_blade);
    material.polish = !is_stalk && layer.organ.kind == OrganKind::fruit ? 1 : 0;
    const std::string prefix =
        made.materials.empty()
            ? ""
            : fmt::format("{}{}_", identifier(surface.name), made.materials.size());
    const MaterialIndex index = made.add_material(material, member, prefix, is_stalk);

    const RenderState state{.is_two_sided = is_blade,
                            .alpha_test = is_blade && coverage(scan.colour) < 1};
    const std::size_t triangles = mesh.triangle_count();
    const auto form = [&](Mesh own) {
        return Form{index, state, std::make_shared<Mesh>(std::move(own))};
    };
    Forms forms{{form(mesh), form(simplified(mesh, triangles / 4, 0.02F)),
                 form(simplified(mesh, triangles / 16, 0.1F))}};
    forms.solid = forms.chain[Forms::kPlain];
    forms.reach = reach_of(mesh);
    forms.grain = forms.reach / (is_green(layer.organ.kind) ? 4.F : 1.F);
    if (is_blade && triangles > kLeastForCards) {
        const ShootCards cards(mesh, state.alpha_test);
        forms.chain[Forms::kLightest] = {index + 1, kCutOutState,
                                         std::make_shared<Mesh>(cards.mesh(0))};
        made.add_material(cards.bake(material, kCardSide), member, "shoot_" + prefix);
    }
    const bool is_leaf = is_blade && is_green(layer.organ.kind);
    if (is_leaf) made.shade += mesh.area() * coverage(scan.colour) / 2;
    made.pieces.push_back(
        {0, member, is_stalk, is_stalk && is_twig, forms, is_leaf ? count_pieces(mesh) : 0});
}

}  // namespace

void use_own_model(Prototypes& made) {
    const auto organ = std::ranges::find_if(made.group, &LayerSpec::has_organ);
    const int member = organ == made.group.end() ? 0 : static_cast<int>(organ - made.group.begin());
    // The blades come first.
    for (const bool wood : {false, true}) {
        for (const ModelSurface& surface : made.group[0].assets->whole) {
            if (is_wood(surface) == wood) add_piece(surface, member, made);
        }
    }
}

}  // namespace tw
