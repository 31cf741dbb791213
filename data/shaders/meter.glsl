// The logarithm of the light in each zone of a picture, times the zone's weight, and that weight.
uniform sampler2D colour_map;
uniform sampler2D background_map;
uniform float zone;  // Its side, as a share of the picture's.

#include "full_screen.glsl"

#if FRAGMENT
out vec4 result;

void main() {
    const int kTaps = 4;  // Each way.
    const float kDarkest = 0.003, kBrightest = 0.25;  // Glimpses of sky must not close it down.
    const float kWeightOfSky = 0.12;
    vec2 sums = vec2(0);
    for (int tap = 0; tap < kTaps * kTaps; ++tap) {
        vec2 place = (floor(gl_FragCoord.xy) + (vec2(tap % kTaps, tap / kTaps) + 0.5) / float(kTaps)) * zone;
        vec4 texel = textureLod(colour_map, place, 0.0);
        vec3 light = texel.rgb + textureLod(background_map, place, 0.0).rgb * (1.0 - texel.a);
        sums += mix(kWeightOfSky, 1.0, texel.a) * vec2(log(clamp(dot(light, vec3(0.2126, 0.7152, 0.0722)), kDarkest, kBrightest)), 1);
    }
    vec2 from_middle = gl_FragCoord.xy * zone - 0.5;
    float weight = 1.0 - 1.7 * dot(from_middle, from_middle);
    result = vec4(weight * sums, 0, 1);
}
#endif
