// libFuzzer's way into every reader that is ours. Any input must load or be refused with an Error.

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "sim/error.hpp"
#include "sim/io/read.hpp"
#include "sim/io/toml/presentation.hpp"
#include "sim/scenes/loader.hpp"

namespace {

using namespace nbody;

constexpr const char* kPath = "no such folder/input";

void require(bool holds) {
  if (!holds) std::abort();
}

void require_sound(const Scene& scene) noexcept {
  const Bodies& bodies = scene.start.bodies;
  validate(bodies);
  for (const std::size_t size :
       {bodies.position.size(), bodies.velocity.size(), bodies.id.size(), bodies.group.size()}) {
    require(size == bodies.size());
  }
  require(bodies.name.empty() || bodies.name.size() == bodies.size());
  require(bodies.radius.empty() || bodies.radius.size() == bodies.size());
  for (const std::uint8_t group : bodies.group) require(group < bodies.groups.size());

  // What a snapshot would store must open again.
  Scene again;
  io::presentation_from_toml(io::presentation_to_toml(scene), again);
  require(again.view == scene.view);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  // The HDF5 library opens files by name, and a slash would let a scene name files elsewhere.
  const bool scene_file = bytes.find("[[part]]") != std::string_view::npos;
  if (io::is_hdf5(bytes) || (scene_file && bytes.find('/') != std::string_view::npos)) return -1;
  try {
    require_sound(scene_file ? scenes::Loader().scene_file(bytes, kPath, {.bodies = 20})
                             : io::read_particles({bytes, kPath}));
  } catch (const Error& refusal) {
    require(*refusal.what() != '\0');
  }
  return 0;
}
