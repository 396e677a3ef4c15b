#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "render/camera.hpp"
#include "render/crowd.hpp"
#include "render/frame_slots.hpp"
#include "render/offscreen.hpp"
#include "sim/scenes/source.hpp"
#include "sim/simulation.hpp"
#include "tests/support/backends.hpp"

namespace nbody {
namespace {

RC_GTEST_PROP(Lens, AgreesWithItsMatrixAndItsInverseFarFromTheOrigin, ()) {
  const auto between = [](int low, int high) {
    return *rc::gen::inRange(100 * low, 100 * high) / 100.0;
  };
  const Vec3d target{1e9 * between(-1, 1), between(-1, 1), 0};
  const Camera camera{target, between(1, 9), between(0, 360), between(-90, 90)};
  const Lens lens = camera.lens({800, 600}, 80);
  RC_ASSERT(lens.project(target)->at == glm::vec2(400, 260));
  const Vec3d offset{between(-1, 1), between(-1, 1), between(-1, 1)};

  const glm::vec2 at = lens.project(target + offset)->at;
  const glm::vec4 clip =
      lens.matrix(target, 2) * glm::vec4(offset.x / 2, offset.y / 2, offset.z / 2, 1);
  RC_ASSERT(glm::distance(at, glm::vec2(400 + 400 * clip.x / clip.w, 300 - 300 * clip.y / clip.w)) <
            0.01F);
  RC_ASSERT(norm(lens.unproject(at, target + offset) - (target + offset)) < 1e-4);
}

class Drawing : public testing::Test {
 protected:
  static constexpr glm::ivec2 kSize{200, 100};

  void show(const std::vector<FramePoint>& points) {
    std::ranges::copy(points, slots.lend({points.size()}).points);
    ASSERT_TRUE(slots.take_back(true));
    crowd.set_traits(std::vector<Traits>(points.size()));
    CrowdLook look{.matrix = Camera{}.lens(kSize).matrix({}, 1), .size = kSize};
    look.palette.groups[0] = glm::vec4(1);
    crowd.draw(slots.shown(), 0, look, image.framebuffer());
  }

  std::vector<FramePoint> shown(std::size_t count) const {
    std::vector<FramePoint> points(count);
    glBindBuffer(GL_COPY_READ_BUFFER, slots.shown().id());
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(FramePoint)),
                       points.data());
    return points;
  }

  int red_at(int x, int y) const {
    return gl::read_pixels(image.framebuffer(), kSize).rgb.at(3 * (y * kSize.x + x));
  }

  OffscreenContext context;
  FrameSlots slots;
  CrowdRenderer crowd;
  gl::Image image{kSize, GL_RGBA8};
};

TEST_F(Drawing, LightFallsWhereTheBodiesAreEvenIfAllShareAPixel) {
  // 2^20 bodies at the largest quantum would wrap the sums round to nothing.
  show(std::vector<FramePoint>(1 << 20, {1, 0.5F, 0}));
  EXPECT_GT(red_at(150, 25), 240);
  EXPECT_LT(red_at(50, 75), 20);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_F(Drawing, PicksTheNearestBodyWithinReach) {
  show({{0, 0, 0}, {1, 0.5F, 0}, {1.1F, 0.5F, 0}, {NAN, 0, 0}});
  EXPECT_EQ(crowd.pick(slots.shown(), {154, 26}, 10), 2);
  EXPECT_EQ(crowd.pick(slots.shown(), {149, 26}, 10), 1);
  EXPECT_EQ(crowd.pick(slots.shown(), {20, 80}, 10), std::nullopt);
}

TEST_F(Drawing, AnUnfilledLoanLeavesThePictureAlone) {
  show({{7, 0, 0}});
  slots.lend({5}).points[0].x = 8;
  EXPECT_FALSE(slots.take_back(false));
  EXPECT_EQ(shown(1)[0].x, 7);
}

TEST_F(Drawing, SharingThatFailsFallsBackToACopyAndSaysWhy) {
  const Loan loan = slots.lend({.count = 1, .device = 99});
  ASSERT_FALSE(loan.on_device);
  loan.points[0].x = 7;
  slots.take_back(true);
  EXPECT_EQ(shown(1)[0].x, 7);
  EXPECT_EQ(slots.route(), Route::copy);
  EXPECT_FALSE(slots.sharing_problem().empty());
}

TEST_F(Drawing, BothRoutesFromTheGpuBringEveryNewFrame) {
  NBODY_REQUIRE_BACKEND(Backend::cuda);
  constexpr std::size_t kBodies = 1001;
  Simulation simulation(
      load_scene({.name = "plummer", .bodies = kBodies, .settings = {.backend = Backend::cuda}})
          .start);
  for (int frame = 0; frame < 12; ++frame) {
    const bool share = frame < 8;
    simulation.advance({.steps = 1});
    const Loan loan = slots.lend({kBodies, 0, share});
    simulation.write_frame({loan.points, loan.on_device});
    slots.take_back(true);
    EXPECT_EQ(slots.route(),
              share && slots.sharing_problem().empty() ? Route::zero_copy : Route::copy);
    EXPECT_EQ(shown(kBodies).back().x, static_cast<float>(simulation.bodies().position.back().x));
  }
}

}  // namespace
}  // namespace nbody
