#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/traits.hpp"
#include "sim/bodies.hpp"

namespace nbody::gui {

// Up to this many bodies, each has a colour of its own and all are kept in view.
inline constexpr std::size_t kHandful = 24;

// A body that is drawn as a sphere and not as part of a crowd.
struct Individual {
  std::uint32_t index = 0;
  std::uint64_t id = 0;
  std::string name;
  double radius = 0;
  std::uint8_t group = 0;
};

// Who is in a system: all that drawing needs and that stepping does not change.
struct Cast {
  explicit Cast(const Bodies& bodies);

  std::vector<Group> groups;
  std::vector<std::size_t> group_sizes;
  std::vector<std::uint64_t> ids;
  std::vector<Traits> traits;
  // Few bodies are all individuals. Of many, those are that have a name or much of the mass.
  std::vector<Individual> individuals;
  // Bodies that stand for the visible ones when the camera frames them.
  std::vector<std::uint32_t> sample;
  double total_mass = 0;
  double lightest = 0;  // Of the bodies that have mass.
  double heaviest = 0;
  bool has_dark = false;  // Whether there is dark matter, and something else to see without it.

  [[nodiscard]] std::size_t size() const { return ids.size(); }
  [[nodiscard]] bool few() const { return individuals.size() == size(); }

  // From 0 for the lightest to 1 for the heaviest, on a logarithmic scale.
  [[nodiscard]] double mass_shade(double mass) const;

  [[nodiscard]] std::optional<std::uint32_t> index_of(std::uint64_t id) const;
  [[nodiscard]] const Individual* individual(std::uint64_t id) const;
  [[nodiscard]] std::optional<std::uint64_t> id_named(std::string_view name) const;
  [[nodiscard]] std::string name_of(std::uint64_t id) const;

 private:
  void count_masses(const Bodies& bodies);
  void choose_sample(const Bodies& bodies);
  void describe_bodies(const Bodies& bodies);
};

}  // namespace nbody::gui
