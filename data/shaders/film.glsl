// Tone maps a pass and averages each pixel's samples. The result is sRGB, premultiplied.
#include "frame.glsl"

uniform sampler2D colour_map;
uniform sampler2D background_map;
uniform int pass_number;
uniform float metered_gain;

const int kOversampling = THRICE_AS_FINE ? 3 : TWICE_AS_FINE ? 2 : 1;

#include "full_screen.glsl"

#if FRAGMENT
out vec4 result;

#include "contact.glsl"
#include "tones.glsl"

// One of every three or four samples finds its contact shade, and the pixel takes their mean.
float contact_in_pixel(ivec2 corner) {
    const int kTurns = THRICE_AS_FINE ? 3 : 1;
    float sum = 0.0;
    for (int own = 0; own < kTurns; ++own) {
        int turn = pass_number * kTurns + own;
        sum += contact_light(corner + ivec2(turn, turn + turn / kOversampling) % kOversampling, turn);
    }
    return sum / float(kTurns);
}

vec4 exposed(vec4 texel, float light) {
    // Neighbours hide the sky, and not the sun, which is what makes a sample bright.
    const float kSunlit = 0.1;
    light = mix(light, 1.0, 0.75 * smoothstep(0.3 * kSunlit, kSunlit, texel.g / (sun_colour.g + sky_colour.g + 1e-4) * 1.5));
    // What hides the sky sends on light of its own colour, so a crevice is richer as well as darker.
    const float kBounced = 0.35;
    vec3 hue = texel.rgb / (max(texel.r, max(texel.g, texel.b)) + 1e-6);
    vec3 gain = light / (1.0 - kBounced * hue * hue * (1.0 - light));
    return vec4(tone_mapped(texel.rgb * gain * (exposure_gain * metered_gain / max(texel.a, 1e-3))) * texel.a, texel.a);
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * kOversampling;
    vec4 background = texelFetch(background_map, ivec2(gl_FragCoord.xy), 0);
    float light = CONTACT ? contact_in_pixel(corner) : 1.0;
    vec4 mean = vec4(0);
    for (int y = 0; y < kOversampling; ++y) {
        for (int x = 0; x < kOversampling; ++x) {
            vec4 texel = texelFetch(colour_map, corner + ivec2(x, y), 0);
            mean += exposed(texel + background * (1.0 - texel.a), light);
        }
    }
    mean /= float(kOversampling * kOversampling);
    result = vec4(to_srgb(mean.rgb / max(mean.a, 1e-3)) * mean.a, mean.a);
}
#endif
