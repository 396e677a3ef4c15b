#pragma once

#include <vector>

#include "render/gl.hpp"

namespace nbody {

struct Toning {
  float exposure = 1;  // A factor on the automatic exposure.
  bool paper = false;  // Ink on white, in place of light on black.

  bool operator==(const Toning&) const = default;
};

// Turns sums of light into a picture. One pyramid of ever smaller images does two jobs: it
// smooths the light more widely where there are fewer bodies, and lets bright parts bloom.
class Glow {
 public:
  Glow();

  // Returns zeroed sums: four 32-bit words a pixel, for red, green, blue and nothing.
  const gl::Buffer& start(glm::ivec2 size);

  // `quantum` is what a usual body added to the sums.
  void develop(float quantum, const Toning& toning);

  [[nodiscard]] const gl::Image& image() const { return image_; }

 private:
  struct Level {
    gl::Image raw;  // Bodies per pixel of the sums.
    gl::Image smooth;
  };

  void resize(glm::ivec2 size);
  void shrink(float quantum);
  void smooth();
  void measure_exposure();

  gl::Program gather_{"gather.comp"};
  gl::Program shrink_{"shrink.comp"};
  gl::Program smooth_{"smooth.comp"};
  gl::Program expose_{"expose.comp"};
  gl::Program tone_{"tone.comp"};
  gl::Buffer sums_;
  gl::Buffer key_;  // The brightness that the exposure is set by.
  std::vector<Level> levels_;
  gl::Image image_;
};

}  // namespace nbody
