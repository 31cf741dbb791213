// An L-system and its turtle. core/document/generators/lsystem_rows.cpp explains each.
#pragma once

#include <string>

#include "core/base/math.h"

namespace tw {

struct LSystem {
    std::string axiom = "F";
    std::string rules;
    std::string ignore;
    int iterations = 4;
    std::string consider;
    bool letter_commands = true;
    float angle = 25;
    float step = 1;
    float scale = 1;
    Vec3 tropism{0, -1, 0};
    float elasticity = 0;

    float thickness = 0.015F;
    float pipe_exponent = 2.2F;
    float width_decay = 0.7F;
    float width_scale = 1;
    float flare = 0;

    float leaf_size = 0.3F;
    float leaf_width = 0.6F;
};

}  // namespace tw
