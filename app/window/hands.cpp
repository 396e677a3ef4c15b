#include "app/window/hands.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "app/window/actions.hpp"

namespace nbody::gui {
namespace {

constexpr float kReach = 9;  // How near the pointer must come to a thing.
constexpr Vec3d kUp{0, 0, 1};

// The selected body, if the pointer is at the tip of its velocity arrow.
const Mark* arrow_at(const Context& context, glm::vec2 at) {
  const Stage& stage = context.stage;
  for (const Mark& mark : stage.marks()) {
    if (mark.state.id != stage.selected) continue;
    const auto tip = stage.lens().project(mark.state.position + mark.arrow);
    // A body at rest has its tip inside it, so the middle of the body is then the tip.
    const bool inside = tip && glm::distance(tip->at, mark.at) < mark.radius;
    if (tip && glm::distance(tip->at, at) < context.ui.px(inside ? 4 : kReach + 2)) return &mark;
  }
  return nullptr;
}

}  // namespace

void Hands::update(Context& context) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 at = xy(io.MousePos);
  const bool free =
      !io.WantCaptureMouse && context.desk.sheet == Sheet::none && ImGui::IsMousePosValid();
  if (free && io.MouseWheel != 0) context.stage.rig.zoom(std::pow(1.18, io.MouseWheel));
  if (free && grip_ == Grip::none) {
    if (context.desk.placing_body || arrow_at(context, at) != nullptr ||
        context.stage.mark_at(at, context.ui.px(kReach)) != nullptr) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (io.MouseClicked[0] || io.MouseClicked[1] || io.MouseClicked[2]) press(context, at);
  }
  if (grip_ == Grip::none) return;

  if (ImGui::IsAnyMouseDown()) {
    if (at != last_at_ && ImGui::IsMousePosValid() &&
        (moved_ || glm::distance(at, pressed_at_) > context.ui.px(4))) {
      drag(context, at, at - std::exchange(last_at_, at));
      moved_ = true;
    }
    return;
  }
  if (!moved_ && io.MouseReleased[0]) click(context, pressed_at_);
  if (moved_ && grip_ != Grip::camera && was_playing_) action::set_playing(context, true);
  grip_ = Grip::none;
}

void Hands::press(Context& context, glm::vec2 at) {
  grip_ = Grip::camera;
  moved_ = false;
  pressed_at_ = last_at_ = at;
  if (!ImGui::IsMouseDown(0) || ImGui::GetIO().KeyShift || !context.status.plan) return;
  const Mark* arrow = arrow_at(context, at);
  const Mark* mark = arrow != nullptr ? arrow : context.stage.mark_at(at, context.ui.px(kReach));
  if (mark == nullptr) return;
  grip_ = arrow != nullptr ? Grip::arrow : Grip::body;
  held_ = mark->state;
}

void Hands::drag(Context& context, glm::vec2 at, glm::vec2 movement) {
  if (grip_ != Grip::camera) {
    drag_body(context, at);
  } else if (ImGui::IsMouseDown(0) && !ImGui::GetIO().KeyShift) {
    context.stage.rig.orbit(movement / context.viewport.size.y);
  } else {
    context.stage.rig.pan(movement / context.viewport.size.y);
  }
}

void Hands::drag_body(Context& context, glm::vec2 at) {
  Stage& stage = context.stage;
  if (!moved_) {
    was_playing_ = context.status.playing;
    action::set_playing(context, false);
    stage.selected = held_.id;
    // A camera that rode on the body would carry the pointer along with it.
    const Mount& mount = stage.rig.mount();
    if (mount.body == held_.id || mount.partner == held_.id)
      stage.rig.set_mount({}, stage.picture()->track.now);
    stage.rig.hold_still();
  }
  const double lead = grip_ == Grip::arrow ? stage.arrow_lead_time() : 0;
  const Vec3d flow = stage.rig.mount().flow(stage.picture()->track.now, held_.position);
  const Vec3d to =
      stage.lens().unproject_onto(at, held_.position + (held_.velocity - flow) * lead, kUp);
  action::edit_body(
      context, held_.id,
      [to, lead, flow](Bodies& bodies, std::size_t index) {
        if (lead > 0) {
          bodies.velocity[index] = flow + (to - bodies.position[index]) / lead;
        } else {
          bodies.position[index] = to;
        }
      },
      moved_);
}

void Hands::click(Context& context, glm::vec2 at) {
  Stage& stage = context.stage;
  if (context.desk.placing_body) {
    action::add_body(context, stage.lens().unproject_onto(at, stage.lens().axes.origin, kUp));
  } else if (ImGui::GetIO().MouseClickedLastCount[0] == 2 && stage.selected) {
    action::toggle_following(context);
  } else {
    // A fast body may have moved on between the press and the release.
    stage.selected = grip_ == Grip::camera ? stage.body_at(at, context.ui.px(kReach)) : held_.id;
    stage.preselected.reset();
    stage.rig.escort(stage.selected);
  }
}

}  // namespace nbody::gui
