#pragma once

#include "app/window/session/picture.hpp"
#include "app/window/stage/look.hpp"
#include "app/window/ui/theme.hpp"

namespace nbody::gui {

// The colours of a picture's bodies, in sRGB.
class Colours {
 public:
  Colours(const Picture& picture, const Look& look, const Theme& theme);

  [[nodiscard]] ImU32 group(std::size_t index) const;
  [[nodiscard]] bool shown(std::size_t group) const;

  // From slow or light at 0 to fast or heavy at 1. It runs from orange to blue, which all common
  // kinds of colour blindness tell apart.
  [[nodiscard]] ImU32 ramp(double shade) const;

  [[nodiscard]] ImU32 body(const BodyState& state) const;
  [[nodiscard]] Palette palette() const;

 private:
  const Picture& picture_;
  const Look& look_;
  const Theme& theme_;
  std::vector<ImU32> groups_;
};

}  // namespace nbody::gui
