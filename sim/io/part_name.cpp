#include "sim/io/part_name.hpp"

#include <fmt/format.h>

#include <charconv>

namespace nbody::io {

std::optional<PartName> PartName::of(const std::filesystem::path& path) {
  PartName name{.base = path};
  if (path.extension() == ".hdf5" || path.extension() == ".h5") {
    name.extension = path.extension().string();
    name.base.replace_extension();
  }
  const std::string suffix = name.base.extension().string();
  if (suffix.empty()) return std::nullopt;
  std::from_chars(suffix.data() + 1, suffix.data() + suffix.size(), name.number);
  if (suffix != fmt::format(".{}", name.number)) return std::nullopt;
  name.base.replace_extension();
  return name;
}

std::filesystem::path PartName::sibling(std::uint64_t part) const {
  return fmt::format("{}.{}{}", base.string(), part, extension);
}

std::optional<std::filesystem::path> first_part(const std::filesystem::path& base) {
  for (const char* extension : {"", ".hdf5"}) {
    std::filesystem::path part = PartName{base, 0, extension}.sibling(0);
    std::error_code ignored;
    if (std::filesystem::is_regular_file(part, ignored)) return part;
  }
  return std::nullopt;
}

}  // namespace nbody::io
