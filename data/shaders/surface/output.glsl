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

vec3 lit_at_vertices(Surface surface) {
    vec3 colour = surface.colour * vertex_diffuse + vertex_sheen;
    return PIXEL_SHADOWS ? mix(surface.colour * shaded_diffuse + shaded_sheen, colour, unshadowed(shadow_place, 1.0)) : colour;
}

// An organ stands among its own kind, so a pale one's shade is filled with light of its own colour.
vec3 from_neighbours(vec3 colour, vec4 sky, vec3 diffuse) {
    const float kOfSun = 0.36;
    vec3 around = kOfSun * sun_colour * sky_share(sky, to_sun) + 0.3 * sky_colour * sky.x;
    const float kPaling = 0.4;  // Some of it has only been mirrored.
    return mix(colour, vec3(max(colour.r, max(colour.g, colour.b))), kPaling) * around * fade_out(0.0, 0.8 * sun_colour.g + 1e-3, diffuse.g);
}

vec3 lit_here(Surface surface) {
    vec3 diffuse, sheen;
    shade(surface.point, surface.smooth_normal, surface.facing, surface.sky, surface.sun * sun_at(surface.point, surface.smooth_normal, surface.sky), surface.veining, surface.roughness, diffuse, sheen);
    if (SHOOTS && !BANDS) diffuse += from_neighbours(surface.colour, surface.sky, diffuse);
    return with_fog(surface.colour * diffuse + sheen * surface.shine, position);
}

// In linear light, and not premultiplied. It discards what is not to be seen.
vec4 surface_colour() {
    const vec3 kHighlight = vec3(1.1, 0.3, 0.02);
    Surface surface = surface_here();
    if (surface.is_discarded || (FADE && is_faded_out())) discard;
    vec3 colour = !LIT ? surface.colour : PER_VERTEX ? lit_at_vertices(surface) : lit_here(surface);
    if (MARKED) colour = mix(colour, kHighlight + 2.0 * colour, highlight);
    return vec4(colour, surface.alpha);
}
