#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace nbody::io {

// The name of one part of a snapshot, such as "snap_012.3" or "snap_012.3.hdf5".
struct PartName {
  std::filesystem::path base;  // "snap_012"
  std::uint64_t number = 0;
  std::string extension;  // ".hdf5", or empty

  static std::optional<PartName> of(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path sibling(std::uint64_t part) const;
};

// The first part of the snapshot that `base` names as a whole, if there is one.
std::optional<std::filesystem::path> first_part(const std::filesystem::path& base);

}  // namespace nbody::io
