// A plant that grows over other things. core/document/generators/climber_rows.cpp explains each
// field.
#pragma once

namespace tw {

enum class Grip { clings, twines, scrambles };

struct Climber {
    float age = 7;
    float yearly = 0.7F;
    Grip grip = Grip::clings;
    int stems = 3;
    float spacing = 0.16F;
    float spread = 0.5F;
    float wander = 0.5F;
    float hanging = 0.3F;
    float span = 0.5F;
    float bare = 0;
    float girth = 0.003F;
    float cover = 0.8F;
    float kinks = 0.3F;
};

}  // namespace tw
