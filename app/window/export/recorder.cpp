#include "app/window/export/recorder.hpp"

#include <algorithm>
#include <chrono>

#include "app/window/export/files.hpp"

namespace nbody::gui {
namespace {

constexpr int kFilmRate = 30;

template <class T>
bool running(const std::future<T>& job) {
  return job.valid() && job.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

}  // namespace

void Recorder::capture(const Viewport& viewport) {
  if (still_path_) {
    jobs_.push_back(std::async(std::launch::async,
                               [path = *std::exchange(still_path_, {}),
                                pixels = gl::read_pixels(viewport.framebuffer, viewport.pixels())] {
                                 write_png(pixels, path);
                                 return path;
                               }));
  }
  try {
    if (filming()) film(viewport);
  } catch (const std::exception& error) {
    messages_.push_back({error.what(), true});
    film_path_.reset();
    video_.reset();
  }
}

void Recorder::film(const Viewport& viewport) {
  if (!video_) {
    film_size_ = viewport.pixels();
    video_ = std::make_shared<Video>(*film_path_, film_size_, kFilmRate);
    film_clock_ = {};
    frames_ = 0;
  }
  if (viewport.pixels() != film_size_) {
    messages_.push_back({"The picture changed its size, which ends the film."});
    stop_film();
    return;
  }
  const long due = static_cast<long>(film_seconds() * kFilmRate) + 1 - frames_;
  if (due <= 0 || running(encoding_)) return;
  if (encoding_.valid()) encoding_.get();
  frames_ += due;
  // A late frame is repeated to keep time, but not so often that a slow encoder never catches up.
  constexpr long kMostRepeats = 6;
  encoding_ =
      std::async(std::launch::async, [video = video_, repeats = std::min(due, kMostRepeats),
                                      pixels = gl::read_pixels(viewport.framebuffer, film_size_)] {
        for (long k = 0; k < repeats; ++k) video->add(pixels);
      });
}

void Recorder::stop_film() {
  const std::optional<std::filesystem::path> path = std::exchange(film_path_, {});
  if (!video_) return;
  jobs_.push_back(std::async(std::launch::async, [path = *path, video = std::move(video_),
                                                  encoding = std::move(encoding_)]() mutable {
    if (encoding.valid()) encoding.get();
    video->finish();
    return path;
  }));
}

std::vector<Message> Recorder::take_messages() {
  std::erase_if(jobs_, [this](auto& job) {
    if (running(job)) return false;
    try {
      messages_.push_back({"Saved " + job.get().string()});
    } catch (const std::exception& error) {
      messages_.push_back({error.what(), true});
    }
    return true;
  });
  return std::exchange(messages_, {});
}

}  // namespace nbody::gui
