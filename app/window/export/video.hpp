#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <memory>

#include "render/gl.hpp"
#include "sim/io/new_file.hpp"

namespace nbody::gui {

// An MP4 file that the ffmpeg program encodes. It appears only once `finish` succeeds.
class Video {
 public:
  // Throws InputError if the path cannot be written or ffmpeg cannot be started.
  Video(const std::filesystem::path& path, glm::ivec2 size, int frames_per_second);
  ~Video();
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;

  // These throw RunError.
  void add(const gl::Pixels& frame);
  void finish();

 private:
  bool wait_for_encoder();

  NewFile file_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe_{nullptr, std::fclose};
  pid_t encoder_ = 0;
};

}  // namespace nbody::gui
