// Mottling, dust, dents and scuffs, which are finer than an organ's own textures and differ on every copy.
uniform sampler2D noise_map;  // The patina of render/tiles.h.
uniform vec3 patina;          // The strength of its tone and of its dents, and the wax that can be rubbed off.

void apply_patina(inout Surface surface) {
    const float kTilesACell = 0.09, kDepth = 0.045;  // The second is in cells.
    const vec3 kUnderWax = vec3(0.72, 0.8, 0.6);
    // It is projected along whichever of the copy's axes the surface most nearly faces.
    vec3 along_x = dFdx(blemish_place), along_y = dFdy(blemish_place), faces = abs(cross(along_x, along_y));
    mat3x2 onto = kTilesACell * (faces.y >= max(faces.x, faces.z) ? mat3x2(1, 0, 0, 0, 0, 1) : faces.x > faces.z ? mat3x2(0, 0, 1, 0, 0, 1) : mat3x2(1, 0, 0, 1, 0, 0));
    vec3 texel = textureGrad(noise_map, onto * blemish_place, onto * along_x, onto * along_y).rgb;
    // From very close its slope would be the filter's rounding, so a finer copy takes over as the skin's grain.
    const vec2 kFadesBetween = vec2(0.08, 0.3);  // Texels a pixel.
    const float kFiner = 9.0, kToneOfGrain = 0.6, kSlopeOfGrain = 0.22;
    float close = fade_out(kFadesBetween.x, kFadesBetween.y, min(length(along_x), length(along_y)) * kTilesACell * float(textureSize(noise_map, 0).x));
    vec2 grain = vec2(0.5);
    if (close > 0.0) grain = textureGrad(noise_map, kFiner * onto * blemish_place, kFiner * onto * along_x, kFiner * onto * along_y).rg;
    texel.r += kToneOfGrain * close * (grain.r - 0.5);
    // Bumps without a tangent frame (Mikkelsen 2010).
    vec2 slope = mix(vec2(dFdx(texel.g), dFdy(texel.g)), kSlopeOfGrain * vec2(dFdx(grain.g), dFdy(grain.g)), close) / (vec2(length(along_x), length(along_y)) + 1e-6);
    surface.facing = normalize(surface.facing - 3.0 * kDepth * patina.y * (slope.x * normalize(dFdx(position)) + slope.y * normalize(dFdy(position))) * sign(dot(surface.smooth_normal, eye - position)));
    float rubbed = texel.b * patina.z;
    surface.colour *= (1.0 + patina.x * (2.0 * texel.r - 1.0)) * mix(vec3(1), kUnderWax, rubbed);
    surface.roughness += patina.x * 0.3 * (texel.r - 0.5) - 0.15 * rubbed;
}
