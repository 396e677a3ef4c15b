#include "sim/io/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "sim/error.hpp"

namespace nbody::io {
namespace {

constexpr std::size_t kLongestPreamble = 1000;  // Lines.
constexpr std::size_t kSampleRows = 1000;

// Of two that split a line equally well, the earlier is taken.
constexpr std::array kSeparators{';', ',', '|', '\t', kBlanks};

constexpr std::string_view kUseColumns =
    "name the columns in a header row, or pass them in order, as in --columns m,x,y,z,vx,vy,vz "
    "(_ skips one)";

// A line, split by the separator that finds the most numbers in it.
struct Row {
  char separator = kBlanks;
  Fields fields;
  std::size_t numbers = 0;

  explicit Row(std::string_view line) : fields(split(line, kBlanks)) {
    for (const char candidate : kSeparators) {
      Fields found = split(line, candidate);
      const std::size_t found_numbers = count_numbers(found);
      if (found_numbers <= numbers) continue;
      separator = candidate;
      fields = std::move(found);
      numbers = found_numbers;
    }
  }

  [[nodiscard]] bool only_numbers() const { return numbers > 0 && numbers == fields.size(); }
  [[nodiscard]] bool looks_like_body() const { return numbers >= 3 && 2 * numbers > fields.size(); }
};

struct Heading {
  Columns columns;
  char separator = kBlanks;
  std::size_t known = 0;  // Columns with a meaning.
  bool commented = false;
  std::size_t line = 0;
  Lines after{""};
};

Heading as_heading(const Line& line, const Lines& after) {
  Heading best{.commented = line.is_comment(), .line = line.number, .after = after};
  const std::size_t start = std::min(line.text.find_first_not_of("#%"), line.text.size());
  for (const char separator : kSeparators) {
    Columns columns = columns_from_headings(split(line.text.substr(start), separator));
    const auto known = static_cast<std::size_t>(
        std::ranges::count_if(columns, [](const Column& c) { return c.role != Role::ignored; }));
    if (known <= best.known) continue;
    best.columns = std::move(columns);
    best.separator = separator;
    best.known = known;
  }
  return best;
}

// What stands before the first line that looks like a body.
struct Preamble {
  std::optional<Heading> heading;
  std::optional<Line> last_words;         // The last line of text that is no comment.
  std::vector<std::vector<double>> lead;  // Short lines of numbers, since the last line of text.
  Lines body{""};
};

std::vector<double> numbers_of(const Row& row) {
  std::vector<double> numbers;
  for (const std::string_view field : row.fields)
    numbers.push_back(parse_number(field).value_or(0));
  return numbers;
}

Preamble read_preamble(std::string_view text, std::size_t narrowest_body) {
  constexpr std::size_t kMostLeadLines = 3;
  Preamble preamble;
  Lines lines(text);
  for (std::size_t examined = 0; examined < kLongestPreamble;) {
    preamble.body = lines;
    const std::optional<Line> line = lines.next();
    if (!line) break;
    if (!line->has_content() && !line->is_comment()) continue;
    ++examined;
    line->require_short();
    if (!line->is_comment()) {
      const Row row(line->text);
      if (preamble.lead.size() == kMostLeadLines) break;
      if (row.only_numbers() && row.numbers < narrowest_body) {
        preamble.lead.push_back(numbers_of(row));
        continue;
      }
      if (row.looks_like_body()) break;
      preamble.last_words = line;
    }
    Heading heading = as_heading(*line, lines);
    if (heading.known >= (preamble.heading ? preamble.heading->known : 3)) {
      preamble.heading = std::move(heading);
    }
  }
  return preamble;
}

// Takes a row such as ",kg,m,m,m,m/s,m/s,m/s" under the headings as their units.
void take_units_row(Layout& layout) {
  Lines rest = layout.body;
  const std::optional<Line> line = rest.next_with_content();
  if (!line) return;
  const Fields fields = split(line->text, layout.separator);
  if (count_numbers(fields) > 0 || fields.size() > layout.columns.size()) return;
  Columns columns = layout.columns;
  for (std::size_t c = 0; c < fields.size(); ++c) {
    columns[c].unit = fields[c];
    std::erase_if(columns[c].unit, [](char letter) {
      return std::string_view("()[]").find(letter) != std::string_view::npos;
    });
  }
  // Unlike a mistyped body, it says the same for x and y.
  const auto unit_of = [&](Role role) {
    const auto found = std::ranges::find(columns, role, &Column::role);
    return found == columns.end() ? "" : found->unit;
  };
  if (unit_of(Role::x).empty() || unit_of(Role::x) != unit_of(Role::y)) return;
  layout.columns = std::move(columns);
  layout.body = rest;
}

std::vector<Fields> sample_rows(Layout layout) {
  const double stated = layout.lead.empty() ? kSampleRows : layout.lead[0];
  std::vector<Fields> rows;
  while (rows.size() < kSampleRows && (rows.empty() || static_cast<double>(rows.size()) < stated)) {
    const std::optional<Line> line = layout.body.next_with_content();
    if (!line) break;
    Fields fields = split(line->text, layout.separator);
    // A malformed row is reported later, by its line.
    if (rows.empty() || fields.size() == rows[0].size()) rows.push_back(std::move(fields));
  }
  return rows;
}

template <class Test>
bool all_in_column(const std::vector<Fields>& rows, std::size_t column, const Test& test) {
  return std::ranges::all_of(rows, [&](const Fields& row) {
    const std::optional<double> value = parse_number(row[column]);
    return !value || test(*value);
  });
}

bool is_whole(double value) { return value == std::floor(value); }

// IDs are whole and all different, or all the same stand-in such as -1.
bool starts_with_ids(const std::vector<Fields>& rows) {
  std::set<std::string_view> different;
  for (const Fields& row : rows) different.insert(row[0]);
  const bool stand_ins = all_in_column(rows, 0, [](double id) { return id <= 0; });
  return all_in_column(rows, 0, is_whole) && different.size() == (stand_ins ? 1 : rows.size());
}

bool ends_with_colours(const std::vector<Fields>& rows) {
  const auto is_channel = [](double value) {
    return is_whole(value) && value >= 0 && value <= 255;
  };
  return std::ranges::all_of(std::array<std::size_t, 3>{5, 6, 7},
                             [&](std::size_t c) { return all_in_column(rows, c, is_channel); });
}

// The column list of the course format, if the rows are in it.
std::optional<std::string_view> course_columns(const Layout& layout,
                                               const std::vector<Fields>& rows) {
  const std::size_t width = rows[0].size();
  if (layout.lead.size() != 2 || layout.lead[1] <= 0 || width < 5) return std::nullopt;
  if (!all_in_column(rows, 4, [](double mass) { return mass >= 0; })) return std::nullopt;
  if (width == 5) return "x y vx vy m";
  if (!parse_number(rows[0][5])) return "x y vx vy m image";
  if (width == 8 && ends_with_colours(rows)) return "x y vx vy m _ _ _";
  return std::nullopt;
}

void guess_columns(Layout& layout, std::size_t line) {
  const std::vector<Fields> rows = sample_rows(layout);
  const std::size_t width = rows[0].size();
  const auto masses_in = [&](std::size_t column) {
    return all_in_column(rows, column, [](double mass) { return mass >= 0; });
  };
  const bool with_ids = width == 8 && starts_with_ids(rows) && masses_in(1);
  const std::optional<std::string_view> course = course_columns(layout, rows);
  const auto spelled_as_id = [](const Fields& row) {
    return row[0].find_first_not_of("-0123456789") == std::string_view::npos;
  };
  layout.guessed = true;
  if (course && !(with_ids && std::ranges::all_of(rows, spelled_as_id))) {
    layout.kind = Layout::Kind::course;
    layout.columns = columns_from_list(*course);
  } else if (with_ids && !course) {
    layout.columns = columns_from_list("id m x y z vx vy vz");
  } else if (width == 7 && masses_in(0)) {
    layout.columns = columns_from_list("m x y z vx vy vz");
  } else {
    throw InputError(fmt::format(
        "line {}: the meaning of these {} columns cannot be told from their numbers: {}", line,
        width, kUseColumns));
  }
}

// Both start with three short lines, and go on with lines too short for a body.
std::optional<Layout::Kind> block_kind(const Preamble& preamble, const Row& first) {
  if (preamble.lead.size() != 3 || first.numbers > 3) return std::nullopt;
  const std::vector<double>& dimensions = preamble.lead[1];
  if (dimensions != std::vector{2.0} && dimensions != std::vector{3.0}) return std::nullopt;
  if (preamble.lead[2].size() != 1) return std::nullopt;
  if (preamble.lead[0].size() == 1) return Layout::Kind::nemo;
  if (preamble.lead[0].size() == 3) return Layout::Kind::tipsy;
  return std::nullopt;
}

// Words right above the rows are a title, unless there is one for each column.
void require_no_unknown_heading(const Preamble& preamble, const Row& first,
                                std::size_t first_line) {
  if (!preamble.last_words || !preamble.lead.empty()) return;
  const Line& words = *preamble.last_words;
  const Fields fields = split(words.text, first.separator);
  if (count_numbers(fields) >= 2 && fields.size() + 1 >= first.fields.size()) {
    throw InputError(fmt::format("line {} is neither a header nor a body like line {}: {}",
                                 words.number, first_line, quote(words.text)));
  }
  if (fields.size() == first.fields.size()) {
    throw InputError(fmt::format("line {}: the headings {} are not known: {}", words.number,
                                 quote(words.text), kUseColumns));
  }
}

// pandas heads columns that have no names with 0, 1, 2 and so on, which would pass for a body.
void require_no_numbered_heading(const Row& first, std::size_t line) {
  if (first.fields.size() < 4) return;
  for (std::size_t c = 0; c < first.fields.size(); ++c) {
    if (parse_whole(first.fields[c]) != c) return;
  }
  throw InputError(
      fmt::format("line {} seems only to number the columns: put their names there, or write 0.0 "
                  "for its 0 if it is a body",
                  line));
}

}  // namespace

Layout find_layout(std::string_view text, const std::optional<std::string>& column_list) {
  Layout layout;
  if (column_list) layout.columns = columns_from_list(*column_list);
  const Preamble preamble = read_preamble(text, layout.columns.size() == 3 ? 3 : 4);
  if (const auto& heading = preamble.heading; heading && !heading->commented) {
    layout.separator = heading->separator;
    layout.body = heading->after;
    if (!column_list) layout.columns = heading->columns;
    take_units_row(layout);
    return layout;
  }

  layout.body = preamble.body;
  for (const auto& numbers : preamble.lead) {
    layout.lead.insert(layout.lead.end(), numbers.begin(), numbers.end());
  }
  const std::optional<Line> line = Lines(preamble.body).next_with_content();
  if (!line) throw InputError("there are no bodies in it: no line holds a row of numbers");
  const Row first(line->text);
  require_no_numbered_heading(first, line->number);
  // With no headings there are no empty cells, so tabs and spaces may mix.
  layout.separator = first.separator == '\t' && first.only_numbers() ? kBlanks : first.separator;
  if (column_list) return layout;

  if (const std::optional<Layout::Kind> kind = block_kind(preamble, first)) {
    layout.kind = *kind;
  } else if (const auto& heading = preamble.heading) {
    // A comment such as "# columns: m x y z vx vy vz" may have words before the headings.
    layout.columns = heading->columns;
    while (layout.columns.size() > first.fields.size() && layout.columns[0].role == Role::ignored) {
      layout.columns.erase(layout.columns.begin());
    }
    if (layout.columns.size() != first.fields.size()) {
      throw InputError(fmt::format(
          "the comment on line {} seems to name {} columns, but line {} has {}: {}", heading->line,
          heading->columns.size(), line->number, first.fields.size(), kUseColumns));
    }
  } else {
    require_no_unknown_heading(preamble, first, line->number);
    guess_columns(layout, line->number);
  }
  return layout;
}

}  // namespace nbody::io
