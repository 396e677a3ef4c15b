#include "sim/scenes/edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/error.hpp"

namespace nbody::scenes {
namespace {

std::uint8_t index_of(const Group& group, std::vector<Group>& groups) {
  constexpr std::size_t kMostGroups = 256;
  const auto index = static_cast<std::size_t>(std::ranges::find(groups, group) - groups.begin());
  if (index == kMostGroups)
    throw InputError(fmt::format("a scene can have at most {} groups", kMostGroups));
  if (index == groups.size()) groups.push_back(group);
  return static_cast<std::uint8_t>(index);
}

}  // namespace

void append_bodies(Bodies& bodies, Bodies more) {
  const std::size_t first = bodies.size();
  if (first == 0) {
    bodies = std::move(more);
    return;
  }
  std::vector<std::uint8_t> new_index;
  new_index.reserve(more.groups.size());
  for (const Group& group : more.groups) new_index.push_back(index_of(group, bodies.groups));
  for (std::uint8_t& group : more.group) group = new_index[group];

  bodies.resize(first + more.size());
  const auto take = [&](auto... columns) {
    const auto one = [&](auto& to, auto& from) {
      if (from.empty()) return;
      to.resize(bodies.size());
      std::ranges::move(from, to.begin() + static_cast<std::ptrdiff_t>(first));
    };
    (one(bodies.*columns, more.*columns), ...);
  };
  take(&Bodies::mass, &Bodies::position, &Bodies::velocity, &Bodies::id, &Bodies::group,
       &Bodies::name, &Bodies::radius);
}

bool remove_named(Bodies& bodies, std::string_view name) {
  std::vector<bool> goes(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    goes[i] = bodies.groups[bodies.group[i]].name == name ||
              (!bodies.name.empty() && bodies.name[i] == name);
  }
  const auto sift = [&](auto&... columns) {
    (std::erase_if(columns,
                   [&](const auto& value) {
                     return goes[static_cast<std::size_t>(&value - columns.data())];
                   }),
     ...);
  };
  sift(bodies.mass, bodies.position, bodies.velocity, bodies.id, bodies.group, bodies.name,
       bodies.radius);
  return bodies.size() < goes.size();
}

}  // namespace nbody::scenes
