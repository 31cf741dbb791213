// Holds aside the shoots and twigs that would touch a camera's lens.
#pragma once

#include "core/tree/tree.h"

namespace tw {

class Clearing {
public:
    Clearing(const Skeleton& tree, Vec3 eye, float radius);

    // It is a twig that comes too near, or grows on one.
    bool holds_aside(std::uint32_t stem) const { return stems_[stem] != 0; }
    // Without those twigs, and without the copies that grow on them or come too near themselves.
    Part cleared(Part part) const;

private:
    Vec3 eye_;
    float radius_;
    std::vector<std::uint8_t> stems_;
};

}  // namespace tw
