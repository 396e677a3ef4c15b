#version 450
// Pass 0 finds the least distance from the pointer, and pass 1 a body at that distance.

#include "body.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 2) buffer Result {
  uint least_distance;
  uint nearest_body;
};

uniform vec2 size;
uniform vec2 pointer;
uniform float reach;
uniform int pass;

void main() {
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256u) {
    Body body = load_body(i);
    float away = distance(pixel_of(body, size), pointer);
    if (!body.visible || away > reach) continue;
    uint bits = floatBitsToUint(away);  // Positive floats sort as their bits do.
    if (pass == 0) {
      atomicMin(least_distance, bits);
    } else if (bits == least_distance) {
      atomicMin(nearest_body, i);
    }
  }
}
