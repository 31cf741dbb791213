// The wind's numbers. They are written so that C++ and GLSL both read them.

// Weber and Penn give a stem's flexibility as its degrees of bend in a wind of this speed.
const float kWindPaperSpeed = 50.0;
// Their second, gusty swing: its pace beside the first, and its size with no gusts.
const float kWindGustPace = 0.7;
const float kWindCalmGust = 0.5;
// A stem's cycles go as one over its length in radii, which is a quarter of its flexibility.
const float kWindRadiiACycle = 15.0;
const float kWindLeastRadii = 10.0;

// The rest are ours. Beside its swing, a stem leans downwind and swings across the wind.
const float kWindLean = 1.5;
const float kWindCrossSwing = 0.5;
const float kWindCrossLead = 3.0;  // Times its phase, so that the two swings are out of step.
const float kWindNearlyUpright = 0.9;
// The line to a point turns by half of the bend up to it. Limbs carry their crowns' inertia, which
// halves it again.
const float kWindBendShare = 0.25;
const float kWindStiffening = 1.4;  // No wind folds a stem past about 40 degrees.

// Flexibility and phase come in steps, so that an export can hold them exactly in a few bits.
const float kWindFlexibilityStep = 2.5;
const float kWindPhaseSteps = 64.0;

// Seconds by which gusts reach a tree sooner for each metre along X and along Z.
const float kWindLeadX = 0.13;
const float kWindLeadZ = 0.29;

// A leaf's flutter: its pace, which differs from leaf to leaf, and how gusts swell it.
const float kFlutterLeastPace = 0.005;
const float kFlutterPaceSpread = 0.004;
const float kFlutterPhaseSpread = 200.0;
const float kFlutterGustDepth = 0.6;
const float kFlutterMostGusts = 1.5;
const float kFlutterGustPace = 0.13;
const float kFlutterStrength = 0.4;
// It mostly rolls about its midrib. The paces share no short period.
const float kFlutterPitch = 0.5;
const float kFlutterYaw = 0.3;
const float kFlutterYawPace = 0.61;
const float kFlutterRollPace = 1.37;
