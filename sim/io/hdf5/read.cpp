#include <fmt/format.h>

#include <charconv>
#include <numeric>

#include "sim/io/binary.hpp"
#include "sim/io/formats.hpp"
#include "sim/io/hdf5/facts.hpp"
#include "sim/io/hdf5/own_group.hpp"
#include "sim/io/interpret.hpp"
#include "sim/io/mapped_file.hpp"

namespace nbody::io {
namespace {

using hdf5::Dataset;
using hdf5::Handle;
using hdf5::Node;

std::optional<Dataset> find_dataset(const Node& file, std::size_t type,
                                    std::initializer_list<const char*> names) {
  const std::optional<Node> group = file.group(fmt::format("PartType{}", type));
  for (const char* name : names) {
    if (auto dataset = group ? group->dataset(name) : std::nullopt) return dataset;
  }
  return std::nullopt;
}

// Reads a part's header, and holds its counts against the datasets before anything is allocated.
GadgetHeader checked_header(const Node& file) {
  GadgetHeader header = hdf5::read_header(file);
  for (std::size_t type = 0; type < header.counts.size(); ++type) {
    std::uint64_t& count = header.counts[type];
    if (const std::optional<Dataset> positions = find_dataset(file, type, {"Coordinates"})) {
      if (count > 0 || positions->rows() > 0) positions->require_shape(count, 3);
      positions->require_stored();
    } else if (find_dataset(file, type, {"TracerID"})) {
      count = 0;  // AREPO's tracers have neither a mass nor a place of their own.
    } else if (count > 0) {
      throw InputError(
          fmt::format("its header counts {} bodies of type {}, but it has 0: there is "
                      "no PartType{}/Coordinates",
                      count, type, type));
    }
  }
  return header;
}

class Part {
 public:
  explicit Part(const std::filesystem::path& path) : mapped_(path), file_(Node::open(path)) {}

  // Returns whether there are velocities.
  bool read(const Segment& segment, double type_mass, Bodies& bodies) const {
    const auto column = [&](std::initializer_list<const char*> names, auto values) {
      const std::optional<Dataset> dataset = find_dataset(file_, segment.type, names);
      if (dataset) read(*dataset, values);
      return dataset.has_value();
    };
    column({"Coordinates"}, segment.of(bodies.position));
    column({"ParticleIDs"}, segment.of(bodies.id));
    if (!column({"Masses", "Mass", "DynamicalMasses"}, segment.of(bodies.mass))) {
      if (type_mass == 0) {
        throw InputError(
            fmt::format("the bodies of type {} have no masses, neither in the header's "
                        "MassTable nor in PartType{}/Masses",
                        segment.type, segment.type));
      }
      std::ranges::fill(segment.of(bodies.mass), type_mass);
    }
    return column({"Velocities", "Velocity"}, segment.of(bodies.velocity));
  }

  void add_softenings(const Segment& segment, Bodies& bodies,
                      std::vector<SofteningShare>& shares) const {
    const std::span<const double> masses = segment.of(bodies.mass);
    if (const std::optional<Dataset> dataset = find_dataset(file_, segment.type, {"Softenings"})) {
      std::vector<double> lengths(segment.count);
      read(*dataset, std::span(lengths));
      io::add_softenings(shares, lengths, masses);
    } else if (const std::optional<double> length = hdf5::type_softening(file_, segment.type)) {
      shares.push_back({*length, std::reduce(masses.begin(), masses.end())});
    }
  }

 private:
  // Plain datasets are converted straight from the mapped file, on all cores.
  template <class T>
  void read(const Dataset& dataset, std::span<T> values) const {
    const std::size_t numbers = hdf5::element_of<T>().width;
    dataset.require_shape(values.size(), numbers);
    if (const std::optional<Stored> stored = in_place(dataset, std::is_integral_v<T>, numbers)) {
      decode(*stored, values);
    } else {
      dataset.read(values);
    }
  }

  [[nodiscard]] std::optional<Stored> in_place(const Dataset& dataset, bool whole,
                                               std::size_t numbers) const {
    const Handle type(H5Dget_type(dataset.id()));
    const auto is = [&](auto... kinds) { return ((H5Tequal(type, kinds) > 0) || ...); };
    const bool plain = whole ? is(H5T_STD_U32LE, H5T_STD_U64LE, H5T_STD_I32LE, H5T_STD_I64LE)
                             : is(H5T_IEEE_F32LE, H5T_IEEE_F64LE);
    const auto file_number = [](hid_t object) {
      unsigned long number = 0;
      hdf5::check(H5Fget_fileno(Handle(H5Iget_file_id(object)), &number));
      return number;
    };
    const haddr_t offset = H5Dget_offset(dataset.id());
    const std::size_t width = H5Tget_size(type);
    const std::string_view bytes = mapped_.bytes();
    if (!plain || offset >= bytes.size() ||
        dataset.rows() * numbers * width > bytes.size() - offset ||
        file_number(dataset.id()) != file_number(file_.id())) {
      return std::nullopt;
    }
    return Stored{&bytes[offset], numbers * width, width, std::endian::little};
  }

  MappedFile mapped_;
  Node file_;
};

Scene read_snapshot(const Input& input) {
  const Node file = Node::open(input.path);
  const bool ours = hdf5::has_own_group(file);
  const GadgetHeader given = hdf5::read_header(file);
  const std::vector<std::filesystem::path> paths = snapshot_parts(input.path, given);
  std::vector<GadgetHeader> headers;
  for (const std::filesystem::path& path : paths) {
    headers.push_back(checked_header(Node::open(path)));
    require_same_snapshot(given, headers.back(), path);
  }

  Scene scene;
  scene.inputs = paths;
  scene.start.clock.time = given.time;
  Bodies& bodies = scene.start.bodies;
  std::vector<SofteningShare> softenings;
  bool moving = true;
  for (const Segment& segment : lay_out(headers, bodies)) {
    const Part part(paths[segment.part]);
    moving = part.read(segment, headers[segment.part].masses[segment.type], bodies) && moving;
    if (!ours) part.add_softenings(segment, bodies, softenings);
  }
  if (ours) {
    hdf5::read_own_group(file, headers.front(), scene);
    return scene;
  }
  scene.format = hdf5::format_name(file);
  if (paths.size() > 1) scene.notes.push_back(fmt::format("Read {} parts.", paths.size()));
  hdf5::read_units(file, scene);
  adopt_softenings(scene, std::move(softenings));
  if (!moving) mark_no_velocities(scene);
  judge_box(scene, given);
  if (!input.options.gravity_given && !scene.start.settings.G) judge_gravity(scene, Expect::bound);
  return scene;
}

// The number after `label` in one of the library's messages, or 0.
std::uint64_t number_after(std::string_view message, std::string_view label) {
  std::uint64_t number = 0;
  if (const std::size_t at = message.find(label); at != std::string_view::npos) {
    std::from_chars(message.data() + at + label.size(), message.data() + message.size(), number);
  }
  return number;
}

}  // namespace

bool is_hdf5(std::string_view bytes) {
  // A block of the user's own, of 512 bytes times a power of two, may come first.
  for (std::size_t at = 0; at < bytes.size(); at = std::max<std::size_t>(512, 2 * at)) {
    if (bytes.substr(at).starts_with("\x89HDF\r\n\x1a\n")) return true;
  }
  return false;
}

Scene read_hdf5(const Input& input) {
  try {
    return read_snapshot(input);
  } catch (const hdf5::Failure& failure) {
    if (const std::uint64_t expected = number_after(failure.what(), "stored_eof = ")) {
      const std::uint64_t actual = number_after(failure.what(), " eof = ");
      throw_wrong_size(actual == input.bytes.size() ? "this HDF5 file" : "one of its HDF5 parts",
                       expected, actual);
    }
    throw InputError(fmt::format("this HDF5 file of {} bytes is damaged or cut off ({})",
                                 input.bytes.size(), failure.what()));
  }
}

}  // namespace nbody::io
