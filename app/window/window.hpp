#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace nbody::gui {

// The desktop's window, with an OpenGL context that is current on this thread.
class Window {
 public:
  // With no size, it takes most of the screen. Throws HardwareError.
  explicit Window(std::optional<glm::ivec2> size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Feeds the window's input to the current ImGui context for as long as it lives.
  class Input {
   public:
    explicit Input(Window& window);
    ~Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    static void begin_frame();

    // Whether there is input that no frame has seen yet.
    static bool waiting();
  };

  // Returns when there is an event, on `wake`, or after the given time.
  static void wait(double seconds);
  static void wake();  // From any thread.

  void show_frame();
  void hide();
  void set_title(const std::string& title);
  void set_fullscreen(bool fullscreen);

  [[nodiscard]] bool closing() const;
  [[nodiscard]] glm::ivec2 pixels() const;
  [[nodiscard]] static double refresh_rate();

  // How much larger than usual the desktop wants things, in the window's coordinates.
  [[nodiscard]] float content_scale() const;

  std::vector<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
  std::string title_;
  glm::ivec2 windowed_position_{0};
  glm::ivec2 windowed_size_{0};
  std::vector<std::filesystem::path> dropped_;
};

}  // namespace nbody::gui
