#include "core/wood/tubes/wood_mesher.h"

#include "core/wood/tubes/tubes.h"

namespace tw {

void WoodMesher::plan(const Skeleton& tree, const BarkOptions& options) {
    tree_ = &tree;
    options_ = options;
    plan_bark(tree, options, plan_);
}

std::vector<Part> WoodMesher::mesh(MaterialIndex old_bark, MaterialIndex twigs) {
    assert(tree_ != nullptr);
    const std::shared_ptr<Mesh> old_mesh = old_meshes_.take();
    const std::shared_ptr<Mesh> twig_mesh = twig_meshes_.take();
    write_tubes(*tree_, plan_, options_, *old_mesh, *twig_mesh);
    std::vector<Part> parts{{.material = old_bark, .mesh = old_mesh},
                            {.material = twigs, .mesh = twig_mesh}};
    std::erase_if(parts, [](const Part& part) { return part.triangle_count() == 0; });
    return parts;
}

}  // namespace tw
