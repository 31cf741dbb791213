// An endless plane: a fan of triangles from under the camera out to the horizon.
#include "frame.glsl"
#include "light.glsl"
#include "meadow.glsl"

uniform int sectors;

varies vec3 place;  // Homogeneous x and z.

#if VERTEX
void main() {
    int corner = gl_VertexID % 3;
    float angle = 2.0 * kPi * float((gl_VertexID / 3 + corner) % sectors) / float(sectors);
    place = corner == 0 ? vec3(eye.xz, 1) : vec3(sin(angle), cos(angle), 0) * max(eye.y, 1.0) * 8.0;
    gl_Position = view_projection * vec4(place.x, 0, place.y, place.z);
    // Keeps the horizon inside the far plane.
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999999);
}
#endif

#if FRAGMENT
out vec4 result;

void main() {
    vec3 position = vec3(place.x, 0, place.y) / max(place.z, 1e-5);
    vec4 seen = sky_seen_from(position);
    float range = distance(position, eye);
#if STUDIO
    vec2 from_line = abs(fract(position.xz + 0.5) - 0.5) / (fwidth(position.xz) + 1e-5);
    float line = saturate(1.2 - min(from_line.x, from_line.y)) * saturate(1.0 - 8.0 * length(fwidth(position.xz)));
    vec3 colour = vec3(0.125, 0.127, 0.132) * (1.0 - 0.3 * line);
#else
    vec4 patches = texture(noise_map, position.xz * kPatchesAMetre);
    vec4 fine = texture(noise_map, position.xz * 0.55);
    float fields = texture(noise_map, position.xz * (kPatchesAMetre / 13.0)).g;
    patches.rg += (fields - 0.5) * vec2(0.9, 0.5) * saturate(range / 150.0);
    vec3 colour = mix(turf_colour(patches), vec3(0.105, 0.075, 0.045) * (0.6 + 0.7 * fine.a), bareness(patches, seen.z));
    // Up close one looks down between the blades, where it is darker.
    colour *= (0.45 + 1.1 * fine.b) * (0.75 + 0.5 * patches.b) * mix(0.72, 1.0, saturate(range / 70.0));
#if SNOW
    colour = mix(colour, kSnowColour * (0.85 + 0.15 * patches.r + 0.1 * fine.g), snow_cover(patches, seen.z));
#endif
#endif
    float sun = 1.0;
#if CAST_SHADOWS
    sun = 0.5 * (sunlit(position, seen, 3.0) + sunlit(position, seen, 1.3));
#endif
    colour *= light_on_solid(position, vec3(0, 1, 0), seen, sun) + skylight(vec3(0, 1, 0), seen);
#if STUDIO
    colour = mix(colour, horizon_colour, smoothstep(1.0, 5.0, range / (length(eye) + 1.0)));
#endif
    // However thick the haze, fields stay a little darker than the sky, as the hills do.
    result = vec4(with_fog(colour, eye + (position - eye) * min(1.0, 230.0 / range)), 1);
}
#endif
