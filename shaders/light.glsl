// What the passes of render/glow.cpp share. Light is counted in bodies per pixel of the sums.
// They are compute shaders because a data-centre GPU runs fragment shaders on a few cores only.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) writeonly uniform image2D result;
layout(std430, binding = 2) buffer Sums { uvec4 sums[]; };
uniform vec2 sums_size;
uniform float quantum;

// This invocation's texel of the result. What is stored outside an image is dropped.
ivec2 texel() { return ivec2(gl_GlobalInvocationID.xy); }
vec2 texel_uv() { return (vec2(texel()) + 0.5) / vec2(imageSize(result)); }
void store(vec3 value) { imageStore(result, texel(), vec4(value, 1)); }

int place_in_sums(ivec2 pixel) {
  pixel = min(pixel, ivec2(sums_size) - 1);
  return pixel.y * int(sums_size.x) + pixel.x;
}

vec3 summed_light(ivec2 pixel) { return vec3(sums[place_in_sums(pixel)].rgb) / quantum; }

float brightness(vec3 light) { return (light.r + light.g + light.b) / 3.0; }

// The mean of four linear samples, `spread` texels from `uv` along the diagonals.
vec3 blurred(sampler2D image, vec2 uv, float spread) {
  vec2 d = spread / vec2(textureSize(image, 0));
  return 0.25 * (textureLod(image, uv + d, 0).rgb + textureLod(image, uv - d, 0).rgb +
                 textureLod(image, uv + vec2(d.x, -d.y), 0).rgb +
                 textureLod(image, uv - vec2(d.x, -d.y), 0).rgb);
}

// Adds a finer level's detail to the smoothed coarser one, as far as the detail is more than the
// noise of counting so few bodies: a Wiener filter. What is always held back is the bloom.
vec3 refine(vec3 coarse, vec3 fine, float pixels_per_texel) {
  const float kBodiesForHalfTrust = 8.0;
  
  const float kBloom = 0.04;
  float bodies = brightness(coarse) * pixels_per_texel;
  return mix(coarse, fine, (1.0 - kBloom) * bodies / (bodies + kBodiesForHalfTrust));
}
