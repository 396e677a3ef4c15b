#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/io/new_file.hpp"
#include "sim/scene.hpp"

namespace nbody::io {

struct ReadOptions {
  std::optional<std::string> columns;
  bool gravity_given = false;  // The user states G or the units, so they need no judging.
};

// What a reader is given. It may look for further parts of a snapshot beside `path`.
struct Input {
  std::string_view bytes;
  std::filesystem::path path;
  ReadOptions options;
};

// A reader throws InputErrors that leave out the file's name.
struct Reader {
  std::string_view name;
  bool (*recognises)(std::string_view bytes);
  Scene (*read)(const Input& input);
  bool validates = false;  // It checks the bodies as it reads them, which spares a pass over them.
};

// A sentence for each thing that a format could not hold.
using Losses = std::vector<std::string>;

struct Writer {
  std::string_view extension;
  Losses (*write)(const Scene& scene, NewFile& file);
};

// In the order in which they are tried.
std::span<const Reader> reader_table();
std::span<const Writer> writer_table();

bool is_hdf5(std::string_view bytes);
Scene read_hdf5(const Input& input);
Losses write_hdf5(const Scene& scene, NewFile& file);

bool is_gadget(std::string_view bytes);
Scene read_gadget(const Input& input);

bool is_tipsy(std::string_view bytes);
Scene read_tipsy(const Input& input);
Losses write_tipsy(const Scene& scene, NewFile& file);

bool is_horizons(std::string_view bytes);
Scene read_horizons(const Input& input);

bool is_text(std::string_view bytes);
Scene read_text(const Input& input);
Losses write_csv(const Scene& scene, NewFile& file);

Losses write_toml(const Scene& scene, NewFile& file);

}  // namespace nbody::io
