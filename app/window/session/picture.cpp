#include "app/window/session/picture.hpp"

namespace nbody::gui {
namespace {

template <class Measure>
double quantile(std::span<const BodyState> bodies, double share, Measure measure) {
  std::vector<double> values(bodies.size());
  std::ranges::transform(bodies, values.begin(), measure);
  const auto last = static_cast<double>(values.size() - 1);
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(std::ceil(share * last));
  std::ranges::nth_element(values, nth);
  return *nth;
}

auto distance_from(const Vec3d& point) {
  return [point](const BodyState& body) { return norm(body.position - point); };
}

std::vector<BodyState> without_outliers(std::span<const BodyState> bodies, bool few) {
  Vec3d median{};
  for (int axis = 0; axis < 3; ++axis) {
    median[axis] = quantile(bodies, 0.5, [axis](const BodyState& b) { return b.position[axis]; });
  }
  const auto distance = distance_from(median);
  const double reach =
      few ? 10 * quantile(bodies, 0.5, distance) : 4 * quantile(bodies, 0.75, distance);
  std::vector<BodyState> kept(bodies.begin(), bodies.end());
  std::erase_if(kept, [&](const BodyState& body) { return distance(body) > reach; });
  return kept;
}

Vec3d centre_of(std::span<const BodyState> bodies, bool by_mass) {
  const Vec3d& first = bodies.front().position;
  Vec3d moment{};
  double total = 0;
  for (const BodyState& body : bodies) {
    const double weight = by_mass ? body.mass : 1;
    moment += (body.position - first) * weight;
    total += weight;
  }
  return total > 0 ? first + moment / total : centre_of(bodies, false);
}

}  // namespace

Bulk find_bulk(std::span<const BodyState> sample, bool few) {
  const std::vector<BodyState> bodies = without_outliers(sample, few);
  const auto speed = [](const BodyState& body) { return norm(body.velocity); };
  const auto or_else = [](double value, double other) { return value > 0 ? value : other; };

  Bulk bulk{.centre = centre_of(bodies, few)};
  const auto distance = distance_from(bulk.centre);
  bulk.radius = or_else(quantile(bodies, bodies.size() <= kHandful ? 1 : 0.9, distance), 1);
  bulk.median_radius = or_else(quantile(bodies, 0.5, distance), bulk.radius);
  bulk.fast = or_else(quantile(bodies, few ? 1 : 0.97, speed), 1);
  bulk.slow = few ? 0 : std::min(quantile(bodies, 0.03, speed), 0.9 * bulk.fast);
  return bulk;
}

}  // namespace nbody::gui
