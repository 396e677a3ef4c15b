#include "sim/io/toml/text.hpp"

#include <limits>

namespace nbody::io {

std::string TomlText::spell(std::string_view text) {
  // A line break right after three quotes is no part of the text.
  const bool paragraph = text.find('\n') != std::string_view::npos;
  std::string spelled = paragraph ? "\"\"\"\n" : "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      spelled += {'\\', c};
    } else if ((c != '\n' && static_cast<unsigned char>(c) < ' ') || c == '\x7f') {
      spelled += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      spelled += c;
    }
  }
  return spelled + (paragraph ? "\"\"\"" : "\"");
}

std::string TomlText::spell(std::uint64_t number) {
  const std::string digits = std::to_string(number);
  return number > std::numeric_limits<std::int64_t>::max() ? spell(digits) : digits;
}

std::string TomlText::spell(double number) {
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

std::string TomlText::spell(const Vec3d& vector) {
  return fmt::format("[{}, {}, {}]", spell(vector.x), spell(vector.y), spell(vector.z));
}

std::string TomlText::spell(const Vec3f& colour) {
  return fmt::format("[{}, {}, {}]", colour.x, colour.y, colour.z);
}

std::string TomlText::spell(const std::vector<std::string>& texts) {
  std::vector<std::string> spelled;
  spelled.reserve(texts.size());
  for (const std::string& text : texts) spelled.push_back(spell(text));
  return fmt::format("[{}]", fmt::join(spelled, ", "));
}

}  // namespace nbody::io
