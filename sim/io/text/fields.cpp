#include "sim/io/text/fields.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "sim/error.hpp"
#include "sim/io/limits.hpp"

namespace nbody::io {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", encoding),
                                                                iconv_close);
  std::string source(bytes);
  std::string text(2 * bytes.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

// The end of the quoted field that starts the text, in which a doubled quote stands for one.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) {
    at = text.find('"', at + 2);
  }
  return at;
}

std::size_t field_end(std::string_view text, char separator, std::size_t from) {
  if (separator != kBlanks) return std::min(text.find(separator, from), text.size());
  while (from < text.size() && !is_blank(text[from])) ++from;
  return from;
}

template <class Number>
std::optional<Number> parse_plain(std::string_view text) {
  Number value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // A real number out of range has become 0 or infinite.
  const bool read =
      std::is_integral_v<Number> ? error == std::errc{} : error != std::errc::invalid_argument;
  if (!read || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    std::optional<std::string> text = to_utf8(bytes, "UTF-16");
    if (!text) throw InputError("it starts as UTF-16 text but is not: save it as UTF-8");
    bytes = storage = std::move(*text);
  }
  if (bytes.starts_with("\ufeff")) bytes.remove_prefix(3);
  if (bytes.find('\n') == std::string_view::npos) {
    storage = std::string(bytes);
    std::ranges::replace(storage, '\r', '\n');
    return storage;
  }
  return bytes;
}

std::string_view join_broken_cells(std::string_view text, std::string& storage) {
  constexpr std::string_view kEdges = ",;|\t\r\n";
  const auto is_edge = [&](std::size_t at) {
    return at >= text.size() || kEdges.find(text[at]) != std::string_view::npos;
  };
  std::string joined;
  std::size_t copied = 0;
  std::size_t owed = 0;  // Line feeds, which go after their row.
  const auto copy_up_to = [&](std::size_t end) {
    const std::size_t start = joined.size();
    joined += text.substr(copied, end - copied);
    if (const std::size_t at = joined.find('\n', start); at != std::string::npos)
      joined.insert(at, std::exchange(owed, 0), '\n');
  };
  for (std::size_t open = text.find('"'); open != std::string_view::npos;
       open = text.find('"', open + 1)) {
    const std::size_t length =
        is_edge(open - 1) ? closing_quote(text.substr(open)) : std::string_view::npos;
    if (length == std::string_view::npos || !is_edge(open + length + 1)) continue;
    const std::string_view cell = text.substr(open, length);
    if (cell.find('\n') != std::string_view::npos) {
      copy_up_to(open);
      for (const char c : cell) {
        if (c != '\r') joined += c == '\n' ? ' ' : c;
      }
      owed += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
      copied = open + length;
    }
    open += length;
  }
  if (copied == 0) return text;
  copy_up_to(text.size());
  return storage = std::move(joined);
}

bool is_utf8(std::string_view text) {
  const auto ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  return std::ranges::all_of(text, ascii) || to_utf8(text, "UTF-8").has_value();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  return line;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

bool Line::is_comment() const {
  // A spreadsheet's failed formula must be reported, not skipped with its row.
  constexpr std::array kFailures{"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                 "#NUM!", "#REF!",   "#VALUE!"};
  return text.starts_with('#') &&
         std::ranges::none_of(kFailures, [&](const char* word) { return text.starts_with(word); });
}

bool Line::has_content() const {
  constexpr std::string_view kFiller = " \t\r,;|\"\x1a\u00a0";
  return text.find_first_not_of(kFiller) != std::string_view::npos && !is_comment() &&
         !text.starts_with("```");
}

void Line::require_short() const {
  if (text.size() <= kLongestRow) return;
  throw InputError(fmt::format("line {} has {} bytes, but the limit for a row of a table is {}",
                               number, text.size(), kLongestRow));
}

std::optional<Line> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::size_t end = std::min(rest_.find('\n'), rest_.size());
  std::string_view text = rest_.substr(0, end);
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  // Tabs stay, since they may stand for empty cells.
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with('\r')) text.remove_suffix(1);
  return Line{text, next_number_++};
}

std::optional<Line> Lines::next_with_content() {
  std::optional<Line> line = next();
  while (line && !line->has_content()) line = next();
  return line;
}

void split(std::string_view line, char separator, Fields& fields) {
  fields.clear();
  while (true) {
    while (!line.empty() && is_blank(line[0]) && (separator == kBlanks || line[0] != separator)) {
      line.remove_prefix(1);
    }
    if (line.empty() || (separator == kBlanks && line[0] == '#')) break;
    const std::size_t quote_end = line[0] == '"' ? closing_quote(line) : std::string_view::npos;
    const bool quoted = quote_end != std::string_view::npos;
    const std::size_t end = field_end(line, separator, quoted ? quote_end : 0);
    std::string_view field = trim(line.substr(0, end));
    if (separator == kBlanks && field.ends_with(',')) field.remove_suffix(1);
    if (quoted && field.size() == quote_end + 1) field = field.substr(1, quote_end - 1);
    fields.push_back(field);
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

Fields split(std::string_view line, char separator) {
  Fields fields;
  split(line, separator, fields);
  return fields;
}

std::optional<std::uint64_t> parse_whole(std::string_view field) {
  return parse_plain<std::uint64_t>(field);
}

std::optional<double> parse_number(std::string_view field) {
  if (const std::optional<double> value = parse_plain<double>(field)) return value;
  constexpr std::string_view kMinus = "\u2212";
  constexpr std::size_t kLongest = 400;
  if (field.size() > kLongest) return std::nullopt;
  field = trim(field);
  std::string text(field.starts_with('+') && !field.starts_with("+-") ? field.substr(1) : field);
  for (std::size_t at = 0; (at = text.find(kMinus, at)) != std::string::npos;) {
    text.replace(at, kMinus.size(), "-");
  }
  for (char& c : text) {
    if (c == ',') c = '.';
    if (c == 'D' || c == 'd') c = 'e';
  }
  return parse_plain<double>(text);
}

std::size_t count_numbers(const Fields& fields) {
  return static_cast<std::size_t>(
      std::ranges::count_if(fields, [](auto field) { return parse_number(field).has_value(); }));
}

}  // namespace nbody::io
