#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "app/window/lab/experiment.hpp"
#include "app/window/lab/frame_race.hpp"

namespace nbody::gui {
struct Context;
}

namespace nbody::gui::lab {

// What has been measured or loaded, and how it is being looked at.
struct Notebook {
  bench::Report own;
  std::optional<bench::Report> other;  // Another machine's, shown beside it.
  std::optional<bench::Rung> measuring;
  std::map<Route, FrameCost> frame_costs;
  std::string sharing_problem;

  std::uint64_t bodies = 1 << 14;     // Of the ladder and of the precisions.
  std::string solver = "cpu serial";  // Whose source is shown.
};

// Lessons on why GPUs are fast, measured by the core of `nbody bench`. The scene is paused while
// the lab measures, so that the two do not compete, and then goes on as it was.
class Lab {
 public:
  // Once a frame, whether or not the lab is shown.
  void update(Context& context);

  // The ladder, if it is shown, races the kernel anew.
  void notice_new_kernel();

  // The contents of its sheet.
  void draw(Context& context);

  // Whether frames should follow each other without a rest.
  [[nodiscard]] bool moving() const;

 private:
  [[nodiscard]] bool busy() const { return experiment_ || race_; }
  void start(Context& context, bool kernel_alone = false);
  void stop();
  void follow_experiment(Context& context);
  void follow_race(Context& context);
  void draw_controls(Context& context);
  void draw_comparison(Context& context);

  Notebook notebook_;
  std::size_t page_ = 0;
  std::string other_name_;  // Empty for none.
  std::string typed_path_;
  bool paused_scene_ = false;  // Whether the scene played before the measuring began.
  bool scene_rests_ = false;
  bool kernel_waits_ = false;  // To be measured.
  Stopwatch since_change_;
  std::unique_ptr<FrameRace> race_;
  std::unique_ptr<Experiment> experiment_;
};

}  // namespace nbody::gui::lab
