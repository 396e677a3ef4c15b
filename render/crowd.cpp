#include "render/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace nbody {
namespace {

// The glow is smooth, so it can have fewer pixels than the picture. The stars have them all.
glm::ivec2 glow_size(glm::ivec2 size, int bodies, bool thrifty) {
  const double most_pixels = std::clamp(bodies * (thrifty ? 2.0 : 16.0), 1.2e5, 9e6);
  const double shrink = std::min(1.0, std::sqrt(most_pixels / (1.0 * size.x * size.y)));
  return glm::max(glm::ivec2(glm::dvec2(size) * shrink), 1);
}

}  // namespace

CrowdRenderer::CrowdRenderer() : palette_(sizeof(Palette)) {}

void CrowdRenderer::set_traits(std::span<const Traits> traits) {
  traits_.assign(traits);
  count_ = static_cast<int>(traits.size());
  shines_ = std::ranges::any_of(traits, [](const Traits& body) { return body.light > 0; });
  points_version_.reset();
}

void CrowdRenderer::draw(const gl::Buffer& points, std::uint64_t points_version,
                         const CrowdLook& look, GLuint framebuffer) {
  if (!shines_) return;
  if (look != look_ || points_version != points_version_) {
    look_ = look;
    points_version_ = points_version;
    palette_.assign(std::span<const Palette>(&look_.palette, 1));
    sum_light(points);
  }
  const gl::Image& glow = glow_.image();
  glBlitNamedFramebuffer(glow.framebuffer(), framebuffer, 0, 0, glow.size().x, glow.size().y, 0, 0,
                         look.size.x, look.size.y, GL_COLOR_BUFFER_BIT,
                         glow.size() == look.size ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, look.size.x, look.size.y);
  draw_stars(points);
}

const gl::Program& CrowdRenderer::use(const gl::Program& program, const gl::Buffer& points) const {
  points.bind(0);
  traits_.bind(1);
  palette_.bind(0, GL_UNIFORM_BUFFER);
  return program.use()
      .set("count", count_)
      .set("to_clip", look_.matrix)
      .set("colour_by", static_cast<int>(look_.colour_by))
      .set("speed_range", look_.speed_range);
}

void CrowdRenderer::dispatch_over_bodies() const {
  constexpr int kGroupSize = 256;
  constexpr int kMostGroups = 65535;  // All that OpenGL promises. The shaders loop past it.
  glDispatchCompute(std::min((count_ + kGroupSize - 1) / kGroupSize, kMostGroups), 1, 1);
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void CrowdRenderer::sum_light(const gl::Buffer& points) {
  // A body adds at most 16 quanta, so that all of them on one pixel still fit in 32 bits.
  const float quantum = std::min(4096.F, 0x1p28F / static_cast<float>(count_ + 1));
  const glm::ivec2 size = glow_size(look_.size, count_, look_.thrifty);
  glow_.start(size).bind(2);
  use(splat_, points).set("size", glm::vec2(size)).set("quantum", quantum);
  dispatch_over_bodies();
  // The fewer the bodies, the more of their light is in the stars, and the less is left to glow.
  Toning toning = look_.toning;
  toning.exposure *= static_cast<float>(count_) / (static_cast<float>(count_) + 9000);
  glow_.develop(quantum, toning);
}

void CrowdRenderer::draw_stars(const gl::Buffer& points) const {
  const int most = look_.thrifty ? 5000 : 16000;
  const int stride = (count_ + most - 1) / most;
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, look_.toning.paper ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE_MINUS_SRC_COLOR);
  use(stars_, points)
      .set("stride", stride)
      .set("scale", static_cast<float>(look_.size.y) / 900)
      .set("exposure", look_.toning.exposure)
      .set("paper", static_cast<int>(look_.toning.paper));
  glDrawArrays(GL_POINTS, 0, count_ / stride);
  glDisable(GL_BLEND);
}

std::optional<std::size_t> CrowdRenderer::pick(const gl::Buffer& points, glm::vec2 pixel,
                                               float reach) const {
  if (!shines_ || !points_version_) return std::nullopt;
  constexpr GLuint kNone = ~GLuint{0};
  std::array<GLuint, 2> nearest{kNone, kNone};  // A distance, and then a body at that distance.
  gl::Buffer result;
  result.assign<GLuint>(nearest);
  result.bind(2);
  use(pick_, points)
      .set("size", glm::vec2(look_.size))
      .set("pointer", glm::vec2(pixel.x, static_cast<float>(look_.size.y) - pixel.y))
      .set("reach", reach);
  for (const int pass : {0, 1}) {
    pick_.set("pass", pass);
    dispatch_over_bodies();
  }
  glGetNamedBufferSubData(result.id(), 0, sizeof nearest, nearest.data());
  return nearest[1] == kNone ? std::nullopt : std::optional<std::size_t>(nearest[1]);
}

}  // namespace nbody
