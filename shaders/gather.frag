#version 450
// The first level of the pyramid: the mean of two by two sums.

#include "light.glsl"

out vec4 result;

void main() {
  ivec2 corner = 2 * ivec2(gl_FragCoord.xy);
  vec3 light = summed_light(corner) + summed_light(corner + ivec2(1, 0)) +
               summed_light(corner + ivec2(0, 1)) + summed_light(corner + 1);
  result = vec4(light / 4.0, 1);
}
