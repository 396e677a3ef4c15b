#include "app/window/stage/rig.hpp"

#include <algorithm>
#include <cmath>

namespace nbody::gui {
namespace {

constexpr double kUnseen = 4e-3;  // A movement, as a share of the picture.

bool well_inside(glm::vec2 share) {
  return std::max(std::abs(share.x - 0.5F), std::abs(share.y - 0.5F)) < 0.46F;
}

// A crowd fades out and a picture is wider than it is high, so a crowd needs less of a margin.
double framing_radius(const Picture& picture) {
  return picture.bulk.radius * (picture.cast->few() ? 1.35 : 1.15);
}

}  // namespace

Axes Mount::axes(const Knot& knot) const {
  const BodyState* a = knot.find(body);
  const BodyState* b = knot.find(partner);
  if (a == nullptr) return {};
  if (b == nullptr) return {.origin = a->position};

  const Vec3d apart = b->position - a->position;
  const double mass = a->mass + b->mass;
  const Vec3d centre = a->position + apart * (mass > 0 ? b->mass / mass : 0.5);
  const Vec3d spin = cross(apart, b->velocity - a->velocity);
  if (norm(spin) == 0) return {.origin = centre};
  const Vec3d x = apart / norm(apart);
  const Vec3d z = spin / norm(spin);
  return {centre, x, cross(z, x), z};
}

Vec3d Mount::flow(const Knot& knot, const Vec3d& position) const {
  const BodyState* a = knot.find(body);
  const BodyState* b = knot.find(partner);
  if (a == nullptr || b == nullptr || a->position == b->position) return {};
  const Vec3d apart = b->position - a->position;
  const Vec3d spin = cross(apart, b->velocity - a->velocity) / dot(apart, apart);
  return a->velocity + cross(spin, position - a->position);
}

void Rig::start(const Picture& picture) {
  const View& view = picture.opened->scene.view;
  const Cast& cast = *picture.cast;
  mount_ = {cast.id_named(view.follow)};
  if (view.turn_with.size() == 2) {
    mount_ = {cast.id_named(view.turn_with[0]), cast.id_named(view.turn_with[1])};
  }
  escort_ = {};
  centring_ = !view.target;
  fitting_ = !view.radius;
  fitted_radius_.reset();
  camera_ = {view.target.value_or(wanted_target(picture)),
             view.radius.value_or(framing_radius(picture)), view.azimuth.value_or(0),
             view.elevation.value_or(cast.individuals.empty() ? 55 : 90)};
}

Vec3d Rig::wanted_target(const Picture& picture) const {
  return mount_.body ? Vec3d{} : picture.bulk.centre;
}

bool Rig::update(const Picture& picture, double seconds) {
  const auto gone = [&picture](std::optional<std::uint64_t> id) {
    return id && picture.track.now.find(id) == nullptr && !picture.cast->index_of(*id);
  };
  if (gone(mount_.body) || gone(mount_.partner)) {
    mount_ = {};  // It was deleted, or has merged.
    centring_ = true;
  }
  const Vec3d offset = centring_ ? wanted_target(picture) - camera_.target : Vec3d{};
  camera_.target += offset * (1 - std::exp(-seconds / (mount_.body ? 0.15 : 0.8)));

  // The view gives way only once the bodies press on it, so that it does not breathe with them.
  const double radius = framing_radius(picture);
  const double narrowest = (picture.cast->few() ? 0.85 : 1) * radius;
  const double widest = picture.cast->few() ? HUGE_VAL : 1.5 * radius;
  fitted_radius_ = std::clamp(fitted_radius_.value_or(radius), narrowest, widest);
  const double growth = fitting_ ? std::log(*fitted_radius_ / camera_.radius) : 0;
  camera_.radius *= std::exp(growth * (1 - std::exp(-seconds / 0.6)));

  return norm(offset) > kUnseen * camera_.radius || std::abs(growth) > kUnseen;
}

bool Rig::keep_in_view(const Knot& now, std::optional<std::uint64_t> selected, const Lens& last,
                       double seconds) {
  if (escort_.body != selected) escort_ = {};
  const BodyState* body = now.find(escort_.body);
  if (body == nullptr) return false;
  const Vec3d place = mount_.axes(now).point_in(body->position);
  if (!escort_.lag) {
    const auto seen = camera_.lens(last.size, last.foot).project(place);
    if (seen && well_inside(seen->at / (2.F * last.centre()))) return false;
    escort_.lag = camera_.target - place;
    centring_ = fitting_ = false;
  }
  escort_.lag = *escort_.lag * std::exp(-seconds / 0.3);
  camera_.target = place + *escort_.lag;
  return norm(*escort_.lag) > kUnseen * camera_.radius;
}

void Rig::hold_still() {
  centring_ = fitting_ = false;
  escort_ = {};
}

void Rig::set_mount(const Mount& mount, const Knot& now) {
  escort_ = {};
  camera_.target = mount.axes(now).point_in(mount_.axes(now).point_out(camera_.target));
  mount_ = mount;
  centring_ = mount.body.has_value();
  fitting_ = false;
}

void Rig::frame_bodies(const Knot& now) {
  if (!mount_.partner) set_mount({}, now);
  escort_ = {};
  centring_ = fitting_ = true;
  fitted_radius_.reset();
}

void Rig::pan(glm::vec2 movement) {
  camera_.pan(movement);
  hold_still();
}

void Rig::zoom(double factor) {
  camera_.zoom(factor);
  fitting_ = false;
}

}  // namespace nbody::gui
