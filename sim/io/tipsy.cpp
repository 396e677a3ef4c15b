// Tipsy: a header, then fixed records for gas, dark and star bodies. Every record starts with mass,
// position and velocity, and ends with the potential.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>

#include "sim/error.hpp"
#include "sim/io/binary.hpp"
#include "sim/io/formats.hpp"
#include "sim/io/interpret.hpp"
#include "sim/io/losses.hpp"
#include "sim/io/tipsy.hpp"

namespace nbody::io {
namespace {

constexpr std::size_t kBareHeader = 28;
constexpr std::size_t kPaddedHeader = 32;

struct Header {
  std::endian order;
  double time;
  std::uint64_t total;
  std::array<std::uint64_t, 3> counts;
};

// Files differ in the header's padding and in the bytes for each position and velocity component.
struct Variant {
  std::size_t header;
  std::size_t position;
  std::size_t velocity;

  [[nodiscard]] std::size_t record(const TipsyFamily& family) const {
    return 4 + 3 * position + 3 * velocity + 4 * family.further_fields;
  }

  [[nodiscard]] std::uint64_t file_size(const Header& counted) const {
    std::uint64_t size = header;
    for (std::size_t f = 0; f < kTipsyFamilies.size(); ++f) {
      size += counted.counts.at(f) * record(kTipsyFamilies.at(f));
    }
    return size;
  }
};

constexpr std::array kVariants{Variant{kPaddedHeader, 4, 4}, Variant{kBareHeader, 4, 4},
                               Variant{kPaddedHeader, 8, 4}, Variant{kBareHeader, 8, 4},
                               Variant{kPaddedHeader, 8, 8}, Variant{kBareHeader, 8, 8}};

// There is no magic number: the count of dimensions shows the format and the byte order.
std::optional<Header> find_header(std::string_view bytes) {
  if (bytes.size() < kBareHeader) return std::nullopt;
  for (const std::endian order : {std::endian::big, std::endian::little}) {
    const auto word = [&](std::size_t offset) {
      return load<std::uint32_t>(&bytes[offset], order);
    };
    if (word(12) == 3) {
      return Header{
          order, load<double>(bytes.data(), order), word(8), {word(16), word(20), word(24)}};
    }
  }
  return std::nullopt;
}

// A padded file that has lost four bytes is as long as an unpadded one. Its padding, which is a
// small integer, then stands where the first mass should be.
bool starts_with_mass(const Header& header, std::string_view bytes) {
  constexpr std::uint32_t kSmallestNormalFloat = 0x00800000;
  return header.total == 0 ||
         load<std::uint32_t>(&bytes[kBareHeader], header.order) >= kSmallestNormalFloat;
}

Variant find_variant(const Header& header, std::string_view bytes) {
  const std::size_t file_size = bytes.size();
  const auto [gas, dark, stars] = header.counts;
  if (gas + dark + stars != header.total) {
    throw InputError(fmt::format(
        "the Tipsy header contradicts itself: it counts {} bodies, but {} gas, {} dark and {} "
        "stars, which should take {} bytes; the file has {}",
        header.total, gas, dark, stars, kVariants[0].file_size(header), file_size));
  }
  for (const Variant& variant : kVariants) {
    if (variant.file_size(header) != file_size) continue;
    if (variant.header == kPaddedHeader || starts_with_mass(header, bytes)) return variant;
  }
  throw_wrong_size(fmt::format("a Tipsy file of {} bodies", header.total),
                   kVariants[0].file_size(header), file_size);
}

// Bonsai writes an ID over the potential. Read as one, a true potential is huge or always 0.
bool are_ids(std::span<const std::uint64_t> words) {
  constexpr std::uint64_t kLimit = 0x30000000;  // As a float, 5e-10.
  return std::ranges::max(words) < kLimit && std::ranges::adjacent_find(words) == words.end() &&
         std::ranges::max(words) > 0;
}

// Cosmological runs keep the scale factor as the time, and fill a unit cube into its corners.
bool is_cosmological_box(const Scene& scene) {
  const double time = scene.start.clock.time;
  if (!(time > 0 && time < 1.001)) return false;
  const auto [low, high] = bounds_of(scene.start.bodies);
  for (int axis = 0; axis < 3; ++axis) {
    if (low[axis] < -0.501 || high[axis] > 0.501 || high[axis] - low[axis] < 0.9) return false;
  }
  return std::ranges::any_of(scene.start.bodies.position,
                             [](const Vec3d& position) { return norm(position) > 0.6; });
}

std::size_t family_of(Matter matter) {
  if (matter == Matter::gas) return 0;
  return matter == Matter::dark ? 1 : 2;
}

template <class T>
void append(std::string& bytes, T value) {
  const auto stored = std::bit_cast<std::array<char, sizeof(T)>>(in_order(value, std::endian::big));
  bytes.append(stored.data(), stored.size());
}

void append_record(std::string& bytes, const Bodies& bodies, std::size_t i,
                   const TipsyFamily& family, double softening) {
  const auto& [x, y, z] = bodies.position[i];
  const auto& [vx, vy, vz] = bodies.velocity[i];
  for (const double value : {bodies.mass[i], x, y, z, vx, vy, vz}) {
    if (std::abs(value) > std::numeric_limits<float>::max()) {
      throw InputError(
          fmt::format("{} has the value {}, which is too large for Tipsy's single "
                      "precision: write .hdf5 or .csv",
                      bodies.label(i), value));
    }
    append(bytes, static_cast<float>(value));
  }
  for (std::size_t field = 0; field < family.further_fields; ++field) {
    append(bytes, field == family.softening_field ? static_cast<float>(softening) : 0.0F);
  }
}

Losses tipsy_losses(const Scene& scene) {
  const Bodies& bodies = scene.start.bodies;
  Losses losses = lost_context(scene, "Tipsy");
  losses.emplace_back("Tipsy rounds masses, positions and velocities to single precision.");
  const auto family = [&](std::uint8_t group) { return family_of(bodies.groups[group].matter); };
  if (!std::ranges::is_sorted(bodies.group, {}, family)) {
    losses.emplace_back("Tipsy holds no IDs, and puts the bodies in the order gas, dark, stars.");
  } else if (!std::ranges::equal(bodies.id, std::views::iota(std::size_t{0}, bodies.size()))) {
    losses.emplace_back("Tipsy holds no IDs: the bodies will be numbered from 0, in order.");
  }
  const auto renamed = [](const Group& group) {
    return group.name != kTipsyFamilies.at(family_of(group.matter)).name && group != Group{};
  };
  if (std::ranges::any_of(bodies.groups, renamed)) {
    losses.emplace_back("Tipsy has only the groups gas, dark and stars.");
  }
  if (!bodies.name.empty()) losses.emplace_back("Tipsy holds no names.");
  if (!bodies.radius.empty()) losses.emplace_back("Tipsy holds no radii.");
  return losses;
}

}  // namespace

bool is_tipsy(std::string_view bytes) { return find_header(bytes).has_value(); }

Scene read_tipsy(const Input& input) {
  const std::optional<Header> found = find_header(input.bytes);
  if (!found) throw InputError("there is no Tipsy header");
  const Header& header = *found;
  const Variant variant = find_variant(header, input.bytes);
  const bool native = header.order == std::endian::little;
  // In Bonsai's second version the padding is 2, and a 64-bit ID fills a record's last two fields.
  const bool wide_ids = native && variant.header == kPaddedHeader && header.counts[0] == 0 &&
                        load<std::uint32_t>(&input.bytes[kBareHeader], header.order) == 2;

  std::vector<StoredBodies> runs;
  std::vector<Stored> lengths;
  const char* records = input.bytes.data() + variant.header;
  for (std::size_t f = 0; f < kTipsyFamilies.size(); ++f) {
    const TipsyFamily& family = kTipsyFamilies.at(f);
    if (header.counts.at(f) == 0) continue;
    const std::size_t record = variant.record(family);
    const auto field = [&](std::size_t offset, std::size_t width) {
      return Stored{records + offset, record, width, header.order};
    };
    runs.push_back({.count = header.counts.at(f),
                    .group = {std::string(family.name), family.matter},
                    .mass = field(0, 4),
                    .position = field(4, variant.position),
                    .velocity = field(4 + 3 * variant.position, variant.velocity),
                    .id = wide_ids ? field(record - 8, 8) : field(record - 4, 4)});
    lengths.push_back(field(record - 4 * (family.further_fields - family.softening_field), 4));
    records += runs.back().count * record;
  }

  Scene scene{.start = {.bodies = decode_bodies(runs), .clock = {.time = header.time}}};
  Bodies& bodies = scene.start.bodies;
  std::vector<SofteningShare> softenings;
  for (std::size_t r = 0, first = 0; r < runs.size() && !wide_ids; first += runs[r++].count) {
    add_softenings(softenings, decode_numbers(lengths[r], runs[r].count),
                   std::span(bodies.mass).subspan(first));
  }
  const bool bonsai = wide_ids || (native && are_ids(bodies.id));
  if (!bonsai) std::iota(bodies.id.begin(), bodies.id.end(), 0);
  scene.format = bonsai ? "Tipsy (Bonsai)" : "Tipsy";
  adopt_softenings(scene, std::move(softenings), bonsai ? 1 : kTipsyToPlummer);
  if (is_cosmological_box(scene)) {
    mark_cosmological(scene, "a cosmological unit box");  // Its units are chosen to make G = 1.
  } else if (!input.options.gravity_given) {
    judge_gravity(scene, Expect::bound);
  }
  return scene;
}

Losses write_tipsy(const Scene& scene, NewFile& file) {
  constexpr std::size_t kBufferBytes = std::size_t{1} << 20;
  const Bodies& bodies = scene.start.bodies;
  const auto family = [&](std::size_t i) {
    return family_of(bodies.groups[bodies.group[i]].matter);
  };
  std::array<std::uint32_t, 3> counts{};
  for (std::size_t i = 0; i < bodies.size(); ++i) ++counts.at(family(i));

  std::string bytes;
  append(bytes, scene.start.clock.time);
  const auto total = static_cast<std::uint32_t>(bodies.size());
  for (const std::uint32_t word : {total, 3U, counts[0], counts[1], counts[2], 0U}) {
    append(bytes, word);
  }
  const double softening = scene.start.chosen.with(scene.start.settings).softening.value_or(0);
  for (std::size_t f = 0; f < kTipsyFamilies.size(); ++f) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (family(i) != f) continue;
      append_record(bytes, bodies, i, kTipsyFamilies.at(f), softening / kTipsyToPlummer);
      if (bytes.size() < kBufferBytes) continue;
      file.write(bytes);
      bytes.clear();
    }
  }
  file.write(bytes);
  return tipsy_losses(scene);
}

}  // namespace nbody::io
