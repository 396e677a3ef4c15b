#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace nbody {

// The name of a run's snapshot: "run.hdf5" and 7 give "run_0007.hdf5".
std::filesystem::path numbered_path(const std::filesystem::path& base, std::uint64_t number);

// The files whose names differ from that of `member` only in their number, in rising order. The
// parts of one snapshot count once. A file with no such neighbours is a series of one. `member`
// may also be a folder that holds one series. Load each with load_scene.
std::vector<std::filesystem::path> find_series(const std::filesystem::path& member);

}  // namespace nbody
