// Every part of a tree, in every view and pass: deformation, then material, light and output.
#include "surface_inputs.glsl"

#if VERTEX
// A part's depths must be the same when it is primed and when it is shaded.
invariant gl_Position;

#include "vertex.glsl"
#include "deformation.glsl"

void main() {
    deform_vertex(1.0);
}
#else
#include "output.glsl"

out vec4 result;

void main() {
    vec4 colour = surface_colour();
    result = vec4(colour.rgb * colour.a, colour.a);
}
#endif
