#include "render/glow.hpp"

#include <algorithm>
#include <glm/vec4.hpp>

namespace nbody {
namespace {

constexpr GLenum kLightFormat = GL_RGBA32F;

// Runs the program in use for each texel of the image.
void fill(const gl::Image& image, GLenum format = kLightFormat) {
  constexpr int kGroupSide = 16;
  glBindImageTexture(0, image.texture(), 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
  const glm::ivec2 groups = (image.size() + kGroupSide - 1) / kGroupSide;
  glDispatchCompute(groups.x, groups.y, 1);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

float area(glm::ivec2 size) { return static_cast<float>(size.x) * static_cast<float>(size.y); }

}  // namespace

Glow::Glow() : key_(sizeof(glm::vec4)) {}

const gl::Buffer& Glow::start(glm::ivec2 size) {
  if (size != image_.size()) resize(size);

  return sums_;
}

void Glow::resize(glm::ivec2 size) {
  sums_ = gl::Buffer(sizeof(glm::uvec4) * size.x * size.y);
  glClearNamedBufferData(sums_.id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
  image_ = gl::Image(size, GL_RGBA8);
  levels_.clear();
  while (levels_.size() < 2 || size.y > 8) {
    size = (size + 1) / 2;
    levels_.push_back({gl::Image(size, kLightFormat), gl::Image(size, kLightFormat)});
  }
}

void Glow::develop(float quantum, const Toning& toning) {
  sums_.bind(2);
  shrink(quantum);
  smooth();
  measure_exposure();
  levels_.front().smooth.bind(0);
  key_.bind(1, GL_UNIFORM_BUFFER);
  tone_.use()
      .set("sums_size", glm::vec2(image_.size()))
      .set("quantum", quantum)
      .set("exposure", toning.exposure)
      .set("paper", static_cast<int>(toning.paper));
  fill(image_, GL_RGBA8);
  glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void Glow::shrink(float quantum) {
  gather_.use().set("sums_size", glm::vec2(image_.size())).set("quantum", quantum);
  fill(levels_.front().raw);
  shrink_.use();
  for (std::size_t k = 1; k < levels_.size(); ++k) {
    levels_[k - 1].raw.bind(0);
    fill(levels_[k].raw);
  }
}

void Glow::smooth() {
  smooth_.use();
  const gl::Image* coarser = &levels_.back().raw;
  for (auto level = levels_.rbegin() + 1; level != levels_.rend(); ++level) {
    coarser->bind(0);
    level->raw.bind(1);
    smooth_.set("pixels_per_texel", area(image_.size()) / area(level->raw.size()));
    fill(level->smooth);
    coarser = &level->smooth;
  }
}

void Glow::measure_exposure() {
  constexpr int kMostRows = 140;
  const auto level = std::find_if(levels_.begin(), levels_.end() - 2, [](const Level& candidate) {
    return candidate.smooth.size().y <= kMostRows;
  });
  level->smooth.bind(0);
  key_.bind(3);
  expose_.use();
  glDispatchCompute(1, 1, 1);
  glMemoryBarrier(GL_UNIFORM_BARRIER_BIT);
}

}  // namespace nbody
