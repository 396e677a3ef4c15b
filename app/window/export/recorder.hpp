#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "app/window/export/video.hpp"
#include "app/window/session/status.hpp"
#include "app/window/stage/stage.hpp"

namespace nbody::gui {

// Takes screenshots and films of the window's picture, and writes them on other threads.
class Recorder {
 public:
  Recorder() = default;
  ~Recorder() { stop_film(); }
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  void shoot(std::filesystem::path path) { still_path_ = std::move(path); }
  void start_film(std::filesystem::path path) { film_path_ = std::move(path); }
  void stop_film();
  [[nodiscard]] bool filming() const { return film_path_.has_value(); }
  [[nodiscard]] double film_seconds() const { return video_ ? film_clock_.ms() / 1000 : 0; }
  [[nodiscard]] long film_frames() const { return video_ ? frames_ : 0; }
  [[nodiscard]] bool busy() const { return filming() || still_path_ || !jobs_.empty(); }

  // Call this in each frame when the picture is drawn and the controls are not.
  void capture(const Viewport& viewport);

  // How the jobs that have ended went.
  std::vector<Message> take_messages();

 private:
  void film(const Viewport& viewport);

  std::optional<std::filesystem::path> still_path_;
  std::optional<std::filesystem::path> film_path_;
  std::shared_ptr<Video> video_;
  glm::ivec2 film_size_{0};
  Stopwatch film_clock_;
  long frames_ = 0;
  std::future<void> encoding_;
  std::vector<std::future<std::filesystem::path>> jobs_;
  std::vector<Message> messages_;
};

}  // namespace nbody::gui
