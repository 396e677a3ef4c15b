#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>

#include "app/window/export/files.hpp"
#include "app/window/export/recorder.hpp"
#include "app/window/kernel_watch.hpp"
#include "app/window/lab/lab.hpp"
#include "app/window/panels/thumbnails.hpp"
#include "app/window/preferences.hpp"
#include "app/window/session/worker.hpp"
#include "app/window/stage/stage.hpp"
#include "app/window/timing_log.hpp"
#include "app/window/ui/ui.hpp"

namespace nbody::gui {

// What can lie over the picture.
enum class Sheet : std::uint8_t { none, gallery, open, help, lab };

struct Toast {
  Message message;
  Stopwatch age;
};

struct Browser {
  std::filesystem::path folder;  // That `entries` lists; empty until the dialog is first shown.
  std::string typed;
  std::vector<std::filesystem::directory_entry> entries;
};

// The state of the window's own controls.
struct Desk {
  Wishes wishes;
  Preferences preferences;
  Sheet sheet = Sheet::none;
  bool panel = true;
  bool fullscreen = false;
  bool quitting = false;
  bool placing_body = false;  // The next click in the picture adds one.
  std::string plot = "energy";
  Browser browser;
  FileNames file_names;
  Thumbnails thumbnails;
  lab::Lab lab;
  KernelWatch kernel;
  std::deque<Toast> toasts;

  TimingLog timings;
  double frames_per_second = 0;
  bool looking_for_gpu = true;
  std::optional<std::string> gpu_problem = "still looking for one";
  Settings machine;  // What the command line said of the hardware, which holds for every scene.

  // A message replaces an older one that says the same.
  void tell(Message message) {
    std::erase_if(toasts, [&](const Toast& old) { return old.message.text == message.text; });
    toasts.push_back({std::move(message)});
  }
};

// All that a panel can see and do during a frame.
struct Context {
  Ui& ui;
  Desk& desk;
  Stage& stage;
  Worker& worker;
  Recorder& recorder;
  const Status& status;
  Viewport viewport;
};

}  // namespace nbody::gui
