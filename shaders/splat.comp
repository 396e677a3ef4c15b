#version 450
// Adds each body's light to one pixel. The sums are integers, so their order does not matter.

#include "body.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 2) buffer Sums { uint sums[]; };

uniform vec2 size;
uniform float quantum;

void main() {
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256u) {
    Body body = load_body(i);
    if (!body.visible) continue;
    float inverse_square = min(1.0 / (body.clip.w * body.clip.w), 4.0);
    // Rounding at random keeps the mean right when the quantum is only a few counts.
    uvec3 light = uvec3(body.colour * (body.light * body.shine * inverse_square * quantum) +
                        random_of(i).x);
    uvec2 pixel = uvec2(min(pixel_of(body, size), size - 1.0));
    uint first = 4u * (pixel.y * uint(size.x) + pixel.x);
    atomicAdd(sums[first], light.r);
    atomicAdd(sums[first + 1u], light.g);
    atomicAdd(sums[first + 2u], light.b);
  }
}
