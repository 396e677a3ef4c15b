#pragma once

#include <optional>
#include <string>

#include "app/options/command_line.hpp"
#include "sim/scenes/source.hpp"

namespace nbody {

// The options that `nbody` and `nbody-view` share.

// All of the groups below: for a command that simulates one source with one solver.
void add_source_options(CommandLine& line, SourceRequest& request);

// SOURCE, which is optional until `line.require("SOURCE")`, and how to load it.
void add_loading_options(CommandLine& line, SourceRequest& request);
void add_body_count_option(CommandLine& line, SourceRequest& request);
void add_physics_options(CommandLine& line, Settings& settings);
void add_solver_options(CommandLine& line, Settings& settings);
void add_tuning_options(CommandLine& line, Settings& settings);

// A solver's or an integrator's name in lower case; nothing for "auto".
std::optional<std::string> parse_choice(const std::string& text);

// An empty setting leaves the source's own in force, so "auto" typed on the command line has to
// clear the source's setting once that is loaded.
void apply_typed_auto(const CommandLine& line, Checkpoint& start);

}  // namespace nbody
