#version 450
// The brightness of the place where a typical ray of light lands: a geometric mean, weighted by
// light, which the number of bodies and empty sky have no bearing on. A share of the plain mean
// is added, so that a system that fills the picture does not fog it.

#include "light.glsl"

layout(binding = 0) uniform sampler2D image;
layout(std430, binding = 3) writeonly buffer Key { float key; };

shared vec2 parts[256];

void main() {
  ivec2 size = textureSize(image, 0);
  vec2 sum = vec2(0);
  for (int y = int(gl_LocalInvocationID.y); y < size.y; y += 16) {
    for (int x = int(gl_LocalInvocationID.x); x < size.x; x += 16) {
      float light = brightness(texelFetch(image, ivec2(x, y), 0).rgb);
      sum += light * vec2(log(light + 1e-12), 1);
    }
  }
  parts[gl_LocalInvocationIndex] = sum;
  barrier();
  if (gl_LocalInvocationIndex != 0u) return;
  for (int k = 1; k < 256; ++k) sum += parts[k];
  float mean = sum.y / float(size.x * size.y);
  key = sum.y > 0.0 ? exp(sum.x / sum.y) + 12.0 * mean : 1.0;
}
