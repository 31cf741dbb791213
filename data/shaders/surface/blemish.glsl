// Dead spots and holes in a leaf, and scars on flesh. They lie in space about each copy, so none is seen twice.
uniform float wear;
uniform float dulling;  // 0 on an organ that is too small to show it.

vec3 draws_of(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell)) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint key = bits.x ^ bits.y ^ bits.z;
    key = (key ^ (key >> 15u)) * 0x2C1B3C6Du;
    return vec3((uvec3(key ^ (key >> 13u)) >> uvec3(0, 10, 20)) & 1023u) / 1023.0;
}

// A dead spot lies in a yellow halo, and a large one has been eaten through.
void blemish(inout Surface surface) {
    const vec3 kDead = vec3(0.06, 0.04, 0.02), kCork = vec3(0.1, 0.085, 0.06), kHalo = vec3(1.6, 1.25, 0.9);
    const vec2 kRadii = vec2(0.05, 0.3);  // These two are in cells.
    const float kEatenFrom = 0.2, kRagged = 0.06, kChance = 12.0, kFlushOfColour = 0.1;
    // Some leaves have suffered far more than others.
    vec3 waves = sin(0.5 * blemish_place.yzx + 1.5 * sin(0.4 * blemish_place.zxy));
    float luck = 0.5 + (waves.x + waves.y + waves.z) / 5.0;
    vec3 cell = floor(blemish_place), draws = draws_of(cell);
    float size = fract(61.0 * draws.x), radius = mix(kRadii.x, kRadii.y, size * size);
    vec3 offset = blemish_place - cell - mix(vec3(1.5 * radius), vec3(1.0 - 1.5 * radius), draws);
    float apart = length(offset + kRagged * sin(23.0 * offset.yzx + 40.0 * draws)) / radius;
    if (fract(61.0 * draws.y) > kChance * wear * luck * luck) apart = 2.0;
    surface.colour *= (1.0 + kFlushOfColour * vec3(1.5, 1, 0) * waves.x) * mix(vec3(1), kHalo, fade_out(0.8, 1.5, apart));
    // Dust and water marks dull its shine in patches.
    vec3 marks = sin(3.1 * blemish_place.zxy + 2.0 * sin(1.9 * blemish_place + 3.0 * waves));
    surface.roughness += dulling * (0.5 * waves.y + marks.x * marks.y + 0.5);
    surface.colour *= 1.0 + dulling * (waves.z + marks.y * marks.z);
    surface.colour = mix(surface.colour, FOLIAGE ? kDead : kCork, 0.85 * fade_out(0.85, 1.05, apart));
    surface.is_discarded = surface.is_discarded || (FOLIAGE && radius > kEatenFrom && apart < 0.8);
}
