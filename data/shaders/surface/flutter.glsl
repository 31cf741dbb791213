// A leaf's own quick rotation about its stalk's foot. core/structure/wind/wind_model.h is the reference.
vec4 flutter(float random, float speed, float gustiness, float clock) {
    float phase = clock * (kFlutterLeastPace + kFlutterPaceSpread * random) + kFlutterPhaseSpread * random;
    float gust = 1.0 + kFlutterGustDepth * min(gustiness, kFlutterMostGusts) * sin(kFlutterGustPace * phase);
    vec3 axis = vec3(kFlutterPitch * sin(phase), kFlutterYaw * sin(kFlutterYawPace * phase), sin(kFlutterRollPace * phase));
    return normalize(vec4(axis * gust * kFlutterStrength * speed / (1.0 + speed), 1));
}
