#include "app/bench/files.hpp"

#include <fmt/format.h>

#include "app/bench/formats.hpp"
#include "sim/error.hpp"
#include "sim/io/mapped_file.hpp"
#include "sim/io/new_file.hpp"
#include "sim/io/text/fields.hpp"

namespace nbody::bench {
namespace {

using Format = std::string (*)(const Report&);

Format format_of(const std::filesystem::path& path) {
  const std::string extension = io::lower_case(path.extension().string());
  if (extension == ".json") return to_json;
  if (extension == ".csv") return to_csv;
  if (extension == ".html" || extension == ".htm") return to_html;
  throw InputError(
      fmt::format("cannot write {}: its extension must be .json, .csv or .html", path.string()));
}

}  // namespace

void check_report_path(const std::filesystem::path& path) {
  format_of(path);
  NewFile(path).remove_abandoned_drafts();
}

void save_report(const Report& report, const std::filesystem::path& path) {
  replace_file(path, format_of(path)(report));
}

Report load_report(const std::filesystem::path& path) {
  return from_json(io::MappedFile(path).bytes(), path.string());
}

}  // namespace nbody::bench
