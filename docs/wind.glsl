// Treewright's sway, for a mesh exported with --wind data. export.md explains the inputs.
uniform vec3 wind;
uniform float wind_gusts, wind_tempo, wind_reach;

float swing(float phase) {
    return sin(phase) + (wind_gusts + 0.5) * sin(0.7 * phase);
}

// `stem` is one UV set: how one of the stems under the vertex moves, and where its foot is.
vec3 bend(vec3 position, vec2 stem, float seconds) {
    uint motion = uint(stem.x), foot = uint(stem.y);
    float start = float(motion & 63u) * 6.2831853 / 64.0;
    float give = float((motion >> 6) & 255u) * 2.5;
    float along = float(motion >> 14) / 1023.0;
    vec3 pivot = (vec3(foot & 255u, (foot >> 8) & 255u, foot >> 16) - 128.0) / 127.0 * wind_reach;

    float phase = start + seconds * wind_tempo * 4.0 / (15.0 * max(give, 40.0));
    vec3 across = cross(wind, abs(wind.y) < 0.9 * length(wind) ? vec3(0, 1, 0) : vec3(1, 0, 0));
    vec3 push = wind * (1.5 + swing(phase)) + across * 0.5 * swing(phase + 3.0 * start);
    push *= radians(0.005) * give * along;
    push /= 1.0 + 1.4 * length(push);

    vec3 arm = position - pivot;
    vec3 axis = 0.5 * cross(arm, push) * inversesqrt(dot(arm, arm) + 1e-12);
    return position + 2.0 * cross(axis, cross(axis, arm) + arm) / (1.0 + dot(axis, axis));
}

vec3 sway(vec3 position, vec2 uv1, vec2 uv2, vec2 uv3, float seconds) {
    return bend(bend(bend(position, uv3, seconds), uv2, seconds), uv1, seconds);
}
