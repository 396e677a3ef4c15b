#include "sim/io/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/error.hpp"
#include "sim/io/part_name.hpp"

namespace nbody {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDigits = "0123456789";

// A file's name with its snapshot number taken out, and that number.
struct Numbered {
  std::string pattern;
  double number = 0;
  std::uint64_t part = 0;
};

// In "snap_012.3" the 3 is a part, but in "run5.300" the 300 is the step: parts start from 0, and
// steps of different runs are not neighbours.
std::optional<io::PartName> as_part(const fs::path& path) {
  const std::optional<io::PartName> name = io::PartName::of(path);
  std::error_code ignored;
  const bool is_part = name && kDigits.find(name->base.string().back()) != std::string::npos &&
                       fs::exists(name->sibling(0), ignored) &&
                       fs::exists(name->sibling(1), ignored);
  return is_part ? name : std::nullopt;
}

std::optional<Numbered> split_number(const fs::path& path) {
  const std::optional<io::PartName> part = as_part(path);
  std::string name = (part ? part->base : path).filename().string();
  std::string extension = part ? part->extension : path.extension().string();
  // The digit of "hdf5" is no number, but that of "run.00640" is.
  if (!part && extension.find_first_not_of(kDigits, 1) != std::string::npos) {
    name.resize(name.size() - extension.size());
  } else if (!part) {
    extension.clear();
  }
  const std::size_t last = name.find_last_of(kDigits);
  if (last == std::string::npos) return std::nullopt;
  const std::size_t first = name.find_last_not_of(kDigits, last) + 1;
  return Numbered{.pattern = name.substr(0, first) + '/' + name.substr(last + 1) + extension,
                  .number = std::strtod(name.substr(first, last + 1 - first).c_str(), nullptr),
                  .part = part ? part->number : 0};
}

using Series = std::multimap<double, fs::path>;

// Large runs keep the parts of each snapshot in a folder of their own, such as "snapdir_012".
bool holds_one_snapshot(const fs::path& folder) {
  return folder.filename().string().starts_with("snapdir_");
}

void collect(const fs::path& folder, std::map<std::string, Series>& all) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const fs::path path = folder / entry.path().filename();
    if (path.filename().string().starts_with('.')) continue;
    if (entry.is_directory(ignored)) {
      if (holds_one_snapshot(path) && !entry.is_symlink(ignored)) collect(path, all);
    } else if (const auto numbered = split_number(path); numbered && numbered->part == 0) {
      all[numbered->pattern].emplace(numbered->number, path);
    }
  }
}

std::vector<fs::path> paths_of(const Series& series) {
  std::vector<fs::path> paths;
  for (const auto& [number, path] : series) paths.push_back(path);
  return paths;
}

}  // namespace

fs::path numbered_path(const fs::path& base, std::uint64_t number) {
  return base.parent_path() /
         fmt::format("{}_{:04}{}", base.stem().string(), number, base.extension().string());
}

std::vector<fs::path> find_series(const fs::path& member) {
  std::map<std::string, Series> all;
  std::error_code ignored;
  if (fs::is_directory(member, ignored)) {
    collect(member, all);
    if (all.empty()) {
      throw InputError(fmt::format("{} holds no numbered snapshots", member.string()));
    }
    // Of equally long series, prefer snapshots to the catalogues of haloes that go with them.
    const auto merit = [](const auto& named) {
      return std::pair(named.second.size(), named.first.starts_with("snap"));
    };
    return paths_of(std::ranges::max_element(all, {}, merit)->second);
  }
  const std::optional<Numbered> numbered = split_number(member);
  if (!numbered || !fs::exists(member, ignored)) return {member};
  const fs::path folder = member.parent_path();
  collect(holds_one_snapshot(folder) ? folder.parent_path() : folder, all);
  const Series& series = all[numbered->pattern];
  return series.size() > 1 ? paths_of(series) : std::vector{member};
}

}  // namespace nbody
