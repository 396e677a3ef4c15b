// Text files of bodies: finds the layout, and reads rows or blocks of numbers by it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/error.hpp"
#include "sim/io/formats.hpp"
#include "sim/io/interpret.hpp"
#include "sim/io/limits.hpp"
#include "sim/io/text/csv.hpp"
#include "sim/io/text/layout.hpp"
#include "sim/io/text/rows.hpp"
#include "sim/io/text/snapshots.hpp"

namespace nbody::io {
namespace {

// Ends the layout's text after the stated number of rows, since prose may follow them.
void cut_to_count(Layout& layout, Scene& scene) {
  const std::uint64_t count = as_count(layout.lead[0]);
  const auto is_row = [&](const std::optional<Line>& line) {
    const Fields fields = line ? split(line->text, layout.separator) : Fields{};
    return count_numbers(fields) > std::max<std::size_t>(3, fields.size() / 2);
  };
  Lines after = layout.body;
  std::uint64_t rows = 0;
  while (rows < count && after.next_with_content()) ++rows;
  const std::string_view text =
      layout.body.rest().substr(0, layout.body.rest().size() - after.rest().size());
  std::optional<Line> further = after.next_with_content();
  for (; is_row(further); further = after.next_with_content()) ++rows;
  if (rows != count) {
    throw InputError(
        fmt::format("it counts {} bodies but has {} rows: {}", count, rows,
                    rows < count ? "it is cut off, or the count is wrong" : "correct the count"));
  }
  if (further)
    scene.notes.push_back(fmt::format("The text from line {} on is not read.", further->number));
  layout.body = Lines(text, layout.body.next_number());
}

void note_columns(const Layout& layout, Scene& scene) {
  std::vector<std::string_view> roles;
  std::vector<std::string> ignored;
  for (const Column& column : layout.columns) {
    roles.push_back(to_string(column.role));
    if (column.role == Role::ignored && !column.heading.empty() && column.heading != "_" &&
        column.heading != "skip") {
      ignored.push_back(quote(column.heading));
    }
  }
  if (layout.guessed) {
    scene.notes.push_back(
        fmt::format("With no header, the columns are read as {}; --columns gives another order.",
                    fmt::join(roles, ",")));
  } else if (!ignored.empty()) {
    scene.notes.push_back(fmt::format("These columns are not read: {}.", fmt::join(ignored, ", ")));
  }
}

void read_table(Layout layout, Scene& scene) {
  require_complete(layout.columns);
  if (!layout.lead.empty()) cut_to_count(layout, scene);
  read_rows(layout, scene);
  note_columns(layout, scene);
  if (!has(layout.columns, Role::vx)) mark_no_velocities(scene);
  const bool course = layout.kind == Layout::Kind::course;
  if (const std::optional<Units> units = course ? kSiUnits : stated_units(layout.columns)) {
    scene.units = *units;
    scene.start.settings.G = units->G();
  } else if (!physical_unit(layout.columns) &&
             std::ranges::any_of(layout.columns, [](const Column& column) {
               return column.role != Role::ignored && !column.unit.empty() && column.unit != "-";
             })) {
    scene.notes.emplace_back(
        "The headings do not give known units for all of mass, length and speed, so they do not "
        "set G.");
  }
  if (course) {
    scene.format = "two-dimensional course table";
    if (!std::isfinite(layout.lead[1])) throw InputError("its radius is not a finite number");
    scene.view.radius = layout.lead[1];
  }
}

bool is_text(std::string_view bytes) {
  constexpr std::size_t kExamined = 4096;
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         bytes.substr(0, kExamined).find('\0') == std::string_view::npos;
}

Scene read_text(const Input& input) {
  std::string storage;
  const std::string_view text = join_broken_cells(decode_text(input.bytes, storage), storage);
  const Layout layout = find_layout(text, input.options.columns);
  Scene scene;
  if (layout.kind == Layout::Kind::nemo) {
    read_nemo(layout, scene);
  } else if (layout.kind == Layout::Kind::tipsy) {
    read_tipsy_text(layout, scene);
  } else {
    read_table(layout, scene);
  }
  if (layout.lead.size() > 1 && layout.kind != Layout::Kind::course) {
    scene.start.clock.time = layout.lead.back();
  }
  if (input.options.gravity_given || scene.start.settings.G) return scene;
  if (const std::optional<std::string> unit = physical_unit(layout.columns)) {
    scene.obstacles.push_back(
        {.kind = Obstacle::Kind::unbound,
         .reason = fmt::format(
             "the table has a column in {}, but no known units for all of mass, length and speed",
             quote(*unit)),
         .remedy = "state them as in mass (kg), x (km) and vx (km/s), or pass --units or -G"});
  } else {
    judge_gravity(scene, Expect::anything);
  }
  return scene;
}

}  // namespace

Format table_format() {
  return {.name = "text table",
          .recognises = is_text,
          .read = read_text,
          .takes_columns = true,
          .extensions = {".csv"},
          .write = write_csv,
          .write_forces = write_csv_forces};
}

}  // namespace nbody::io
