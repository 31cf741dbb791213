// Sways a point with its stem, then with that stem's parent, and so on down to the ground.
// A stem does not rotate at its own pivot, so nothing can come away from what bears it.
#include "wind_model.glsl"

uniform usamplerBuffer sway_records;  // Two texels to each Sway of core/structure/wind/wind.h.

const uint kNoStem = 0x3FFFFFu;
const int kMostAncestors = 32;

int stem_level(uint anchor) {
    return int(uintBitsToFloat(texelFetch(sway_records, 2 * int(anchor >> 10u) + 1).w));
}

// `breeze` is the wind in the tree's own axes.
void sway(inout vec3 position, inout vec3 normal, uint anchor, vec3 breeze, float seconds) {
    for (int depth = 0; depth < kMostAncestors && (anchor >> 10u) != kNoStem; ++depth) {
        int record = 2 * int(anchor >> 10u);
        uvec4 foot = texelFetch(sway_records, record);
        vec4 motion = uintBitsToFloat(texelFetch(sway_records, record + 1));
        vec3 pivot = uintBitsToFloat(foot.xyz);
        float flexibility = motion.x * float(anchor & 1023u) / 1023.0;
        float phase = motion.z + motion.y * wind_tempo * seconds;
        vec3 arm = position - pivot;
        vec4 rotation = wind_rotation(arm, wind_push(breeze, gusts, flexibility, motion.z, phase));
        position = pivot + rotate(rotation, arm);
        normal = rotate(rotation, normal);
        anchor = foot.w;
    }
}
