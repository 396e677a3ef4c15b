#version 450
// The first level of the pyramid: the mean of two by two sums.

#include "light.glsl"

void main() {
  ivec2 corner = 2 * texel();
  vec3 light = summed_light(corner) + summed_light(corner + ivec2(1, 0)) +
               summed_light(corner + ivec2(0, 1)) + summed_light(corner + 1);
  store(light / 4.0);
}
