#include "core/scene/figure.h"

#include "core/wood/tubes/tubes.h"

namespace tw {
namespace {

// Each joint is x, y, z and a radius.
void add_limb(Skeleton& body, float side, std::initializer_list<Vec4> joints) {
    Stem stem{.parent = kNoStem,
              .first_node = static_cast<std::uint32_t>(body.nodes.size()),
              .node_count = static_cast<std::uint32_t>(joints.size())};
    for (const Vec4& joint : joints) {
        const Vec3 position(side * joint.x, joint.y, joint.z);
        if (body.nodes.size() > stem.first_node)
            stem.span += glm::distance(position, body.nodes.back().position);
        body.nodes.push_back({position, joint.w, stem.span});
    }
    body.stems.push_back(stem);
}

}  // namespace

Mesh make_figure() {
    Skeleton body;
    add_limb(body, 1,
             {{0, 1.45F, 0, 0.055F},
              {0, 1.55F, 0, 0.05F},
              {0, 1.6F, 0, 0.078F},
              {0, 1.69F, 0, 0.098F},
              {0, 1.76F, 0, 0.078F},
              {0, 1.79F, 0, 0.042F},
              {0, kFigureHeight, 0, 0}});
    for (const float side : {-1.F, 1.F}) {
        add_limb(body, side,
                 {{0.11F, 0, 0, 0.042F},
                  {0.11F, 0.12F, 0, 0.04F},
                  {0.105F, 0.36F, 0, 0.062F},
                  {0.1F, 0.52F, 0, 0.058F},
                  {0.085F, 0.88F, 0, 0.1F},
                  {0.05F, 1.1F, 0, 0.105F},
                  {0.06F, 1.36F, 0, 0.128F},
                  {0.06F, 1.46F, 0, 0.09F},
                  {0.04F, 1.52F, 0, 0}});
        add_limb(body, side,
                 {{0.08F, 1.45F, 0, 0.05F},
                  {0.21F, 1.43F, 0, 0.056F},
                  {0.25F, 1.14F, -0.01F, 0.042F},
                  {0.27F, 0.9F, 0.04F, 0.028F},
                  {0.27F, 0.82F, 0.05F, 0.036F},
                  {0.265F, 0.74F, 0.055F, 0.01F}});
        add_limb(body, side,
                 {{0.11F, 0.04F, -0.06F, 0.038F},
                  {0.125F, 0.035F, 0.12F, 0.042F},
                  {0.13F, 0.025F, 0.19F, 0.02F}});
    }
    const BarkOptions options{.tolerance = 0.001F, .least_radius = 0.001F};
    BarkPlan plan;
    plan_bark(body, options, plan);
    Mesh figure;
    Mesh no_twigs;
    write_tubes(body, plan, options, figure, no_twigs);
    return figure;
}

}  // namespace tw
