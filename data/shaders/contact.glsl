// The shade between leaves, needles and roots that lie within a hand's breadth of one another, which
// the crown's occlusion map is too coarse to hold. It is read from the pass's depths.
uniform sampler2D normal_map;  // The depths.
uniform float near_plane;
uniform float contact_range;  // Further off than this, the occlusion map is enough.
// One over the distance ahead, which is linear across a flat surface.
float nearness_at(ivec2 at) {
    return (1.0 - texelFetch(normal_map, clamp(at, ivec2(0), textureSize(normal_map, 0) - 1), 0).r) / near_plane;
}

// The gentler of the slopes on either side, since the other may cross an edge.
float slope_at(ivec2 at, ivec2 way, float here) {
    float ahead = nearness_at(at + way) - here, behind = here - nearness_at(at - way);
    return abs(ahead) < abs(behind) ? ahead : behind;
}

// Each `turn` looks in other directions.
float contact_light(ivec2 at, int turn) {
    const float kReach = 0.22, kDeepest = 0.9;  // In metres.
    const float kDarkest = 0.38;
    const mat2 kGoldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    const int kTaps = 12;
    float here = nearness_at(at);
    // A software driver would run a loop of fixed length even after a return.
    int taps = here * contact_range < 1.0 ? 0 : kTaps;
    here = max(here, 1.0 / contact_range);
    float range = 1.0 / here;
    float texel_angle = pixel_angle / float(kOversampling);
    vec2 slope = vec2(slope_at(at, ivec2(1, 0), here), slope_at(at, ivec2(0, 1), here));
    float pixels = min(kReach * here, 0.12) / texel_angle;
    float spin = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))) + 0.382 * float(turn));
    float hidden = 0.0;
    vec2 way = vec2(cos(2.0 * kPi * spin), sin(2.0 * kPi * spin));
    for (int tap = 0; tap < taps; ++tap, way = kGoldenTurn * way) {
        float out_by = (float(tap) + fract(7.0 * spin)) / float(kTaps);
        vec2 offset = round(way * (1.5 + pixels * out_by * out_by));
        float there = 1.0 / max(nearness_at(at + ivec2(offset)), 1e-6);
        float above = 1.0 / max(here + dot(slope, offset), 0.5 * here) - there;
        float aside = length(offset) * texel_angle * range;
        // A leaf that hovers near hides the form factor of its ring, over the chance of a tap there.
        float squared = above * above + aside * aside;
        float near = above > 0.15 * aside ? min(4.0 * aside * aside * above * above / (squared * squared * max(out_by, 0.3)), 1.6) : 0.0;
        hidden += max(saturate(above * inversesqrt(squared) - 0.1), near) * fade_out(0.4 * kDeepest, kDeepest, abs(range - there));
    }
    float open = 1.0 - hidden / float(kTaps);
    return mix(1.0, mix(kDarkest, 1.0, smoothstep(0.05, 0.98, open)), min(occlusion_strength, 1.0) * fade_out(0.4 * contact_range, contact_range, range));
}
