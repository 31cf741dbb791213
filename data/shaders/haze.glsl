// The air before what is infinitely far away.

// 1 at the horizon, and 0 overhead.
float air_along(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    return low * low * low * low;
}

// The share of the view that mist hides.
float mist_along(vec3 way) {
    return saturate(50.0 * fog_density - 0.05) * sqrt(air_along(way));
}
