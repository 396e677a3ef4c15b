#pragma once

#include "app/window/context.hpp"

namespace nbody::gui {

// What the pointer does in the picture: it moves the camera, and selects, drags and adds bodies.
class Hands {
 public:
  void update(Context& context);

 private:
  enum class Grip : std::uint8_t { none, camera, body, arrow };

  void press(Context& context, glm::vec2 at);
  void drag(Context& context, glm::vec2 at, glm::vec2 movement);
  void drag_body(Context& context, glm::vec2 at);
  void click(Context& context, glm::vec2 at);

  Grip grip_ = Grip::none;
  bool moved_ = false;
  bool was_playing_ = false;
  glm::vec2 pressed_at_{0};
  glm::vec2 last_at_{0};
  BodyState held_;  // As it was when it was gripped.
};

}  // namespace nbody::gui
