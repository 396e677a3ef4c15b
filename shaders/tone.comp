#version 450
// From light to pixels. As in astronomers' images, brightness is stretched by asinh and the hue
// is kept, so that faint tails and bright cores show at once.

#include "light.glsl"

layout(binding = 0) uniform sampler2D coarser;
layout(std140, binding = 1) uniform Key { float key; };
uniform float exposure;
uniform bool paper;

const vec3 kSky = vec3(4, 6, 11) / 255.0;
const vec3 kPaper = vec3(252, 252, 250) / 255.0;

void main() {
  if (any(greaterThanEqual(texel(), imageSize(result)))) return;
  vec3 light = refine(textureLod(coarser, texel_uv(), 0).rgb, summed_light(texel()), 1.0);
  sums[place_in_sums(texel())] = uvec4(0);  // For the next frame.
  float level = brightness(light) + 1e-12;
  vec3 hue = light / level;
  float stretched = asinh(24.0 * exposure * level / key) / 5.3;
  stretched *= stretched / (stretched + 0.05);  // A toe, which keeps the sky clear of haze.

  vec3 colour;
  if (paper) {
    // Ink absorbs the colours that the light lacks, and the densest ink all of them.
    vec3 tint = hue / max(hue.r, max(hue.g, hue.b + 1e-6));
    colour = kPaper * exp(-stretched * (1.9 - (1.5 - 0.7 * min(stretched, 1.0)) * tint));
  } else {
    // Each channel saturates on its own, which burns the brightest cores to white.
    vec3 exposed = hue * stretched * stretched * (0.9 + 1.5 * stretched * stretched);
    colour = mix(kSky, vec3(1), sqrt(1.0 - exp(-exposed)));
  }
  float dither = fract(dot(vec2(texel()), vec2(0.754877, 0.569840))) - 0.5;
  store(colour + dither / 255.0);
}
