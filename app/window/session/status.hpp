#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/window/session/monitor.hpp"
#include "app/window/session/picture.hpp"
#include "render/loan.hpp"

namespace nbody::gui {

// What the window wants of a session from now on.
struct Wishes {
  double speed = 1;  // A factor on the scene's pace. Infinity is as fast as the machine goes.
  std::optional<std::uint64_t> selected;
  std::vector<std::uint64_t> watched;
  std::vector<std::string> plots;
  bool accelerations = false;
  bool cells = false;
  bool zero_copy = true;
  std::size_t timeline_bytes = 0;

  bool operator==(const Wishes&) const = default;
};

struct Message {
  std::string text;
  bool error = false;
};

// The part of the past that can be visited: times, or the numbers of a series' snapshots.
struct Reach {
  double first = 0;
  double now = 0;
  double last = 0;
  std::size_t bytes = 0;
};

// How a session stands.
struct Status {
  std::shared_ptr<const Opened> opened;  // Null until a source has loaded.
  std::vector<std::string> notes;        // On how it was read, and on what "auto" chose for it.
  std::string busy;                      // What a command that takes a while is doing.
  SlotNeeds needs;
  bool playing = false;
  bool behind = false;  // The machine cannot keep the pace that is wished for.
  Clock clock;
  std::optional<Plan> plan;  // Nothing if the bodies are not simulated.
  Settings settings;
  double first_dt = 0;  // The step that the scene opened with.
  std::optional<Twin> twin;
  Reach reach;
  bool can_undo = false;

  StepTimes times;
  std::uint64_t batches = 0;  // Counts the runs of steps that `times` has described.
  double steps_per_second = 0;
  Readings readings;

  [[nodiscard]] bool series() const { return opened && !opened->series.empty(); }
};

}  // namespace nbody::gui
