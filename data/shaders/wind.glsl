// Sways a point with its stem, then with that stem's parent, and so on down to the ground.
// A stem does not turn at its own pivot, so nothing can come away from what bears it.
// The records are core/skeleton/wind.h's, and the equations Weber and Penn's (section 4.7).
uniform usamplerBuffer sway_records;

const uint kNoStem = 0x3FFFFFu;

// In degrees, for the whole stem.
float sway_angle(float give, float speed, float gust, float phase) {
    float steady = give * speed / 50.0;
    float gusty = give * gust / 50.0 + steady / 2.0;
    return steady * sin(phase) + gusty * sin(0.7 * phase);
}

// `breeze` is the wind in the tree's own axes.
void sway(inout vec3 position, inout vec3 normal, uint anchor, vec3 breeze, float seconds) {
    float speed = length(breeze);
    vec3 downwind = breeze / speed;
    vec3 crosswind = cross(downwind, abs(downwind.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0));
    for (int depth = 0; depth < 32 && (anchor >> 10u) != kNoStem; ++depth) {
        int record = 2 * int(anchor >> 10u);
        uvec4 seat = texelFetch(sway_records, record);
        vec4 motion = uintBitsToFloat(texelFetch(sway_records, record + 1));
        vec3 pivot = uintBitsToFloat(seat.xyz);
        float phase = motion.z + motion.y * wind_tempo * seconds;
        float lean = 1.5 * motion.x * speed / 50.0;
        vec3 push = downwind * (lean + sway_angle(motion.x, speed, gusts * speed, phase)) +
                    crosswind * 0.5 * sway_angle(motion.x, speed, gusts * speed, phase + 3.0 * motion.z);
        // The line to a point turns by half of the bend up to it; limbs carry their crowns' inertia,
        // which halves it again. No wind folds a stem past about 40 degrees.
        push *= radians(0.25) * float(anchor & 1023u) / 1023.0;
        push /= 1.0 + 1.4 * length(push);
        vec3 arm = position - pivot;
        vec4 turn = normalize(vec4(0.5 * cross(arm, push) * inversesqrt(dot(arm, arm) + 1e-12), 1));
        position = pivot + rotate(turn, arm);
        normal = rotate(turn, normal);
        anchor = seat.w;
    }
}

// A leaf's own quick turning about its stalk's foot. `chance` is in [0, 1).
vec4 flutter(float chance, float speed, float seconds) {
    float phase = seconds * wind_tempo * (0.005 + 0.004 * chance) + 200.0 * chance;
    float gust = 1.0 + 0.6 * min(gusts, 1.5) * sin(0.13 * phase);
    return normalize(vec4(vec3(0.5 * sin(phase), 0.3 * sin(0.61 * phase), sin(1.37 * phase)) * gust * 0.4 * speed / (1.0 + speed), 1));
}
