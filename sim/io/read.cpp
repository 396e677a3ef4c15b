#include "sim/io/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "sim/error.hpp"
#include "sim/io/blocks.hpp"
#include "sim/io/mapped_file.hpp"
#include "sim/io/text/fields.hpp"

namespace nbody::io {
namespace {

const Reader& recognise(std::string_view bytes) {
  if (bytes.empty()) throw InputError("the file is empty");
  for (const Reader& reader : reader_table()) {
    if (reader.recognises(bytes)) return reader;
  }
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1f\x8b")) {
    throw InputError("this is a packed file or a workbook: unpack it, or save the sheet as CSV");
  }
  throw InputError(
      fmt::format("its {} bytes are in none of the known formats ({})", bytes.size(),
                  fmt::join(reader_table() | std::views::transform(&Reader::name), ", ")));
}

// Leaves the slower search for the culprit to `validate`.
void validate_in_parallel(const Bodies& bodies) {
  const std::size_t sound = reduce_indices(bodies.size(), std::size_t{0}, [&](std::size_t i) {
    // Zero times anything that is not finite is NaN.
    const Vec3d zero = 0.0 * bodies.position[i] + 0.0 * bodies.velocity[i];
    return zero.x + zero.y + zero.z + 0.0 * bodies.mass[i] + bodies.mass[i] >= 0 ? 1U : 0U;
  });
  if (sound == 0 || sound < bodies.size()) validate(bodies);
}

Scene read_unnamed(const Input& input) {
  const Reader& reader = recognise(input.bytes);
  if (input.options.columns && reader.read != read_text) {
    throw InputError(
        fmt::format("--columns describes a text table, but this is a {} file", reader.name));
  }
  Scene scene = reader.read(input);
  validate_in_parallel(scene.start.bodies);
  if (!std::isfinite(scene.start.clock.time)) throw InputError("its time is not a finite number");
  if (scene.format.empty()) scene.format = reader.name;
  if (scene.title.empty()) scene.title = title_from(input.path);
  if (std::ranges::count(scene.start.bodies.groups, Matter::gas, &Group::matter) > 0) {
    scene.notes.emplace_back("Gas moves as collisionless mass: there is no pressure or cooling.");
  }
  return scene;
}

}  // namespace

std::string title_from(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return is_utf8(name) ? name : quote(name);
}

Scene read_particles(const Input& input) {
  try {
    return read_unnamed(input);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", input.path.string(), error.what()));
  }
}

Scene read_particles(const std::filesystem::path& path, const ReadOptions& options) {
  const MappedFile file(path);
  return read_particles({file.bytes(), path, options});
}

}  // namespace nbody::io
