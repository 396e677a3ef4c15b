#include "sim/io/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "sim/error.hpp"
#include "sim/io/formats.hpp"
#include "sim/io/text/csv.hpp"
#include "sim/io/text/fields.hpp"

namespace nbody {
namespace {

const io::Writer& writer_for(const std::filesystem::path& path) {
  const auto writers = io::writer_table();
  const auto found =
      std::ranges::find(writers, io::lower_case(path.extension().string()), &io::Writer::extension);
  if (found == writers.end()) {
    throw InputError(
        fmt::format("cannot write {}: its extension must name a format ({})", path.string(),
                    fmt::join(writers | std::views::transform(&io::Writer::extension), ", ")));
  }
  return *found;
}

}  // namespace

void check_writable(const std::filesystem::path& path) {
  writer_for(path);
  NewFile(path).remove_abandoned_drafts();
}

std::vector<std::string> write_scene(const Scene& scene, const std::filesystem::path& path) {
  const io::Writer& writer = writer_for(path);
  NewFile file(path);
  io::Losses losses = writer.write(scene, file);
  file.commit();
  return losses;
}

void write_forces(const Bodies& bodies, const Forces& forces, const std::filesystem::path& path) {
  if (writer_for(path).write != io::write_csv) {
    throw InputError(fmt::format("cannot write {}: forces go into a .csv file", path.string()));
  }
  NewFile file(path);
  io::write_table(bodies, &forces, file);
  file.commit();
}

}  // namespace nbody
