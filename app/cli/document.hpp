#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "app/options/command_line.hpp"
#include "sim/plan.hpp"

namespace nbody::cli {

using Json = nlohmann::ordered_json;

// What a command has to say. Its facts go to standard output, as aligned text or with --json as
// JSON. Its notes go to standard error at once, and into the JSON as well.
class Document {
 public:
  explicit Document(CommandLine& line);

  Json& operator[](const std::string& key) { return facts_[key]; }
  void add(const Json& facts) { facts_.update(facts); }
  void note(const std::vector<std::string>& notes);

  [[nodiscard]] bool as_json() const { return as_json_; }
  void print() const;

 private:
  bool as_json_ = false;
  Json facts_ = Json::object();
  std::vector<std::string> notes_;
};

Json to_json(const Vec3d& vector);

// How forces are summed: the backend, the solver, the precision, the softening and G.
Json describe_forces(const Plan& plan);

}  // namespace nbody::cli
