#include "app/window/export/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <string>
#include <vector>

#include "sim/error.hpp"

namespace nbody::gui {
namespace {

constexpr std::string_view kEncoderFailed =
    "ffmpeg failed; it needs the libx264 encoder and room on the disk";

std::vector<std::string> encoder_arguments(const std::filesystem::path& path, glm::ivec2 size,
                                           int rate) {
  // clang-format off
  return {"ffmpeg", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", "rgb24", "-framerate", std::to_string(rate),
          "-video_size", fmt::format("{}x{}", size.x, size.y), "-i", "pipe:0",
          // Players want even sizes and 4:2:0 colour.
          "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p",
          "-colorspace", "bt709", "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
          "-movflags", "+faststart", "-f", "mp4", "file:" + path.string()};
  // clang-format on
}

}  // namespace

Video::Video(const std::filesystem::path& path, glm::ivec2 size, int frames_per_second)
    : file_(path) {
  std::signal(SIGPIPE, SIG_IGN);  // If the encoder dies, writing fails and the program lives.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) file_.fail(std::strerror(errno));
  pipe_.reset(fdopen(ends[1], "w"));

  std::vector<std::string> arguments = encoder_arguments(file_.draft(), size, frames_per_second);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t k = 0; k < arguments.size(); ++k) argv[k] = arguments[k].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  const int error = posix_spawnp(&encoder_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    throw InputError(
        fmt::format("a film needs the ffmpeg program, which cannot be started ({}): install it",
                    std::strerror(error)));
  }
}

Video::~Video() {
  if (pipe_) wait_for_encoder();
}

bool Video::wait_for_encoder() {
  pipe_.reset();
  int status = 0;
  return waitpid(encoder_, &status, 0) == encoder_ && status == 0;
}

void Video::add(const gl::Pixels& frame) {
  if (std::fwrite(frame.rgb.data(), frame.rgb.size(), 1, pipe_.get()) != 1)
    file_.fail(kEncoderFailed);
}

void Video::finish() {
  if (!wait_for_encoder()) file_.fail(kEncoderFailed);
  file_.commit();
}

}  // namespace nbody::gui
