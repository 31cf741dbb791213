// From a surface to a fragment's colour: cut-outs, the fade between LODs, fog and the highlight.
#include "material.glsl"

// Each block of samples holds every step. Jimenez's interleaved gradient noise breaks up the pattern.
bool is_faded_out() {
    vec2 block = floor(gl_FragCoord.xy / dither_period);
    vec2 within = floor(gl_FragCoord.xy) - dither_period * block;
    float noise = 52.98292 * fract(dot(block, vec2(0.06711056, 0.00583715)));
    float dither = fract(noise + dot(within, vec2(1.0, 1.0 + 1.0 / dither_period)) / dither_period + dither_shift);
    return dither < fade.x || dither >= fade.y;
}

// In linear light, and not premultiplied. It discards what is not to be seen.
vec4 surface_colour() {
    const vec3 kHighlight = vec3(1.1, 0.3, 0.02);
    Surface surface = surface_here();
    if (surface.is_discarded || (FADE && is_faded_out())) discard;
    vec3 colour = surface.colour;
    if (LIT) {
        vec3 diffuse = vertex_diffuse, sheen = vertex_sheen;
        if (!PER_VERTEX) shade(surface.point, surface.smooth_normal, surface.facing, surface.sky, diffuse, sheen);
        colour = with_fog(colour * diffuse + sheen * surface.shine, position);
    }
    if (MARKED) colour = mix(colour, kHighlight + 2.0 * colour, highlight);
    return vec4(colour, surface.alpha);
}
