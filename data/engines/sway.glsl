// Includes wind_model.

uniform vec3 wind;  // In the world's axes.
uniform float wind_gusts;
uniform float wind_tempo;
uniform float wind_reach;
uniform float wind_unison;  // The share of a limb's swing that its branches leave uncancelled.
uniform float wind_flutter;
uniform vec3 wind_trunk;  // Its flexibility for each metre of height, its phase and its rate.

// The whole tree bends about its foot.
vec3 trunk_swayed(vec3 point, vec3 breeze, float seconds) {
    float phase = wind_trunk.y + seconds * wind_tempo * wind_trunk.z;
    vec3 push = wind_push(breeze, wind_gusts, wind_trunk.x * max(point.y, 0.0), wind_trunk.y, phase);
    vec4 turn = wind_rotation(point, push);
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}

// From 0 on wood to 1 at the tip of a leaf. `data` is the UV set of --wind compact.
float flutter_of(vec2 data) {
    return mod(floor(data.y + 2040.5), 8.0) / 7.0;
}

// `point` and `breeze` are in the tree's own axes.
vec3 swayed(vec3 point, vec3 facing, vec2 data, vec3 breeze, float seconds) {
    vec2 whole = floor(data + vec2(2048.5, 2040.5));
    float start = mod(whole.x, 64.0) * radians(360.0) / kWindPhaseSteps;
    float flexibility = 40.0 + 5.0 * floor(whole.x / 64.0);
    float reach = floor(whole.y / 8.0) / 510.0;
    float clock = seconds * wind_tempo;
    vec3 limb = wind_push(breeze, wind_gusts, flexibility, start, start + clock * wind_rate(flexibility));
    limb = mix(wind_push(breeze, wind_gusts, flexibility, 0.0, 0.0), limb, wind_unison);
    // Wood turns and does not stretch. Most of it points away from the trunk, and upward.
    vec3 along = normalize(point * vec3(1.0, 0.5, 1.0) + vec3(0.0, 0.001, 0.0));
    limb = 0.85 * limb - 0.55 * along * dot(along, limb);

    // Ripples run through the leaves, about a leaf's length apart.
    float ripple = clock * kFlutterLeastPace + dot(point, vec3(0.5, 0.3, 0.4)) / max(wind_flutter, 0.0001);
    float speed = length(breeze);
    float lift = (sin(ripple) + 0.5 * sin(kFlutterRollPace * ripple + start)) * speed / (1.0 + speed);
    vec3 moved = point + limb * (reach * reach * wind_reach / flexibility) + facing * (wind_flutter * flutter_of(data) * lift);
    return trunk_swayed(moved, breeze, seconds);
}

// Gusts reach one tree after another.
float seconds_at(vec3 place, float seconds) {
    return seconds + place.x * kWindLeadX + place.z * kWindLeadZ;
}
