// Follows the line of sight into a picture of the whole tree, by the depth that each texel holds,
// so that the picture turns and looms with the view as the tree would.

float picture_depth(vec2 place, float mip) {
    return 2.0 * textureLod(normal_map, clamp(place, picture_tile.xy, picture_tile.zw), mip).a - 1.0;
}

// Returns the place in the picture that is seen, or one outside it if the eye sees through.
vec2 with_parallax(vec2 start) {
    const vec2 kMostSlope = vec2(0.6);
    const int kMostProbes = 20;
    const float kTexelsAProbe = 2.0, kSlack = 0.55;  // Both in texels of the mip that shows.
    const float kDense = 0.6;

    vec2 size = vec2(textureSize(colour_map, 0));
    float mip = max(log2(max(length(dFdx(start) * size), length(dFdy(start) * size))), 0.0);
    vec2 shift = picture_shift * clamp(to_viewer.xy / max(to_viewer.z, 1e-3), -kMostSlope, kMostSlope);
    float texels = length(shift * size) * exp2(-mip);
    // A clear texel has the depth of what is near it, so a few probes find even a twig.
    int probes = min(int(texels / kTexelsAProbe), kMostProbes);
    for (int probe = 0; probe < probes; ++probe) {
        float depth = picture_depth(start + shift * (1.0 - (2.0 * float(probe) + 1.0) / float(probes)), mip);
        depth = picture_depth(start + shift * depth, mip);
        vec2 place = start + shift * depth;
        if (place == clamp(place, picture_tile.xy, picture_tile.zw) && textureLod(colour_map, place, mip).a > 0.5 &&
            abs(picture_depth(place, mip) - depth) * texels < kSlack) return place;
    }
    // What the picture's own view hid is made up from the crown's blurred surface.
    vec2 place = start + shift * picture_depth(start, picture_blur);
    float cover = 0.0;
    for (int corner = 0; corner < 4 * min(probes, 1); ++corner)
        cover += 0.25 * textureLod(colour_map, place + (vec2(corner & 1, corner >> 1) - 0.5) * 6.0 / size, mip + 1.5).a;
    return probes == 0 || cover > kDense ? place : vec2(-1);
}
