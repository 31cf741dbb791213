// Tone maps a pass and averages each pixel's samples. The result is sRGB, premultiplied.
#include "frame.glsl"

uniform sampler2D colour_map;

#if VERTEX
void main() {
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1);
}
#endif

#if FRAGMENT
out vec4 result;

#include "contact.glsl"
#include "tones.glsl"

vec4 exposed(ivec2 at, float light) {
    vec4 texel = texelFetch(colour_map, at, 0);
    return vec4(tone_mapped(texel.rgb * (light * exposure_gain / max(texel.a, 1e-3))) * texel.a, texel.a);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) * (OVERSAMPLED ? 2 : 1);
    float light = CONTACT ? contact_light(at + (OVERSAMPLED ? ivec2(pass_number, pass_number / 2) & 1 : ivec2(0))) : 1.0;
    vec4 mean = !OVERSAMPLED ? exposed(at, light) :
        0.25 * (exposed(at, light) + exposed(at + ivec2(1, 0), light) + exposed(at + ivec2(0, 1), light) + exposed(at + 1, light));
    result = vec4(to_srgb(mean.rgb / max(mean.a, 1e-3)) * mean.a, mean.a);
}
#endif
