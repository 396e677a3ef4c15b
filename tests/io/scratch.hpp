#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "sim/error.hpp"
#include "sim/scenes/source.hpp"
#include "tests/support/errors.hpp"

// Skips the test unless NBODY_TEST_DATA names the folder of other codes' files.
#define NBODY_REQUIRE_PUBLIC_FILES()             \
  if (std::getenv("NBODY_TEST_DATA") == nullptr) \
  GTEST_SKIP() << "NBODY_TEST_DATA names no folder of public files"

namespace nbody::test {

inline std::string public_file(const std::string& name) {
  const char* folder = std::getenv("NBODY_TEST_DATA");
  return (std::filesystem::path(folder != nullptr ? folder : "") / name).string();
}

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// A folder that lasts for one test.
class Scratch {
 public:
  Scratch() : folder_(std::filesystem::temp_directory_path() / "nbody test XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("no temporary folder");
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name = "") const {
    return folder_ + "/" + name;
  }

  std::string write(const std::string& name, std::string_view bytes) {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

 private:
  std::string folder_;
};

// Loads bytes as a file whose name gives nothing away, or has the extension in `request.name`.
inline Scene load_bytes(std::string_view bytes, SourceRequest request = {}) {
  Scratch scratch;
  request.name = scratch.write("input" + request.name, bytes);
  return load_scene(request);
}

// The message with which loading is refused.
inline std::string refusal(std::string_view bytes, const SourceRequest& request = {}) {
  try {
    load_bytes(bytes, request);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(it was loaded)";
}

inline std::string all_of(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text += sentence + "\n";
  return text;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
    text.replace(at, old.size(), with);
  }
  return text;
}

}  // namespace nbody::test
