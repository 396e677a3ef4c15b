#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/vec3.hpp"

namespace nbody::io {

// TOML as it is written: in the order given, with digits enough to read back exactly.
class TomlText {
 public:
  void heading(std::string_view heading) { text_ += fmt::format("\n{}\n", heading); }

  template <class T>
  void set(std::string_view key, const T& value) {
    text_ += fmt::format("{} = {}\n", key, spell(value));
  }

  template <class T>
  void set(std::string_view key, const std::optional<T>& value) {
    if (value) set(key, *value);
  }

  // Leaves out a value that is the default.
  template <class T>
  void set_unless_empty(std::string_view key, const T& value) {
    if (value != T{}) set(key, value);
  }

  void append(std::string_view toml) { text_ += toml; }
  [[nodiscard]] const std::string& text() const { return text_; }

  static std::string spell(std::string_view text);

 private:
  static std::string spell(bool flag) { return flag ? "true" : "false"; }
  static std::string spell(int number) { return std::to_string(number); }
  static std::string spell(std::uint64_t number);
  static std::string spell(double number);
  static std::string spell(const Vec3d& vector);
  static std::string spell(const Vec3f& colour);
  static std::string spell(const std::vector<std::string>& texts);

  std::string text_;
};

}  // namespace nbody::io
