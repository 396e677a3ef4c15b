#pragma once

#include "app/window/context.hpp"

// Everything that is drawn around and over the picture. Each panel has a file of its own.
namespace nbody::gui {

inline constexpr float kTransportHeight = 54;

// 0 if it is hidden.
float sidebar_width(const Ui& ui, const Desk& desk);

// Needs a picture.
void draw_panels(Context& context);

// Parts of the sidebar. The lesson panel borrows single controls from the others.
void draw_source_panel(Context& context);
void draw_body_count(Context& context);
void draw_source_notes(Context& context);

void draw_hardware_panel(Context& context);
void draw_timings_panel(Context& context);

void draw_picture_panel(Context& context);
void draw_colour_choice(Context& context);
void draw_dark_matter_switch(Context& context);
void draw_trails_switch(Context& context);
void draw_arrow_switches(Context& context);
void draw_mount_choice(Context& context);

void draw_physics_panel(Context& context);
void draw_integrator_choice(Context& context);
void draw_step_slider(Context& context);
void draw_softening_field(Context& context);
void draw_twin_choice(Context& context);
void draw_edit_buttons(Context& context);

void draw_plots_panel(Context& context);
void draw_chart(Context& context, std::string_view name);

void draw_lesson_panel(Context& context, const Lesson& lesson);
void draw_export_panel(Context& context);
void draw_settings_panel(Context& context);

// Over the picture.
void draw_transport(Context& context);
void draw_body_card(Context& context);
void draw_messages(Context& context);

// The contents of sheets.
void draw_gallery(Context& context);
void draw_open_dialog(Context& context);
void draw_help(Context& context);

}  // namespace nbody::gui
