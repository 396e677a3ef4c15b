// From a kernel's text to something that can be launched.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "embedded/kernels.hpp"
#include "sim/error.hpp"
#include "sim/opencl/runtime.hpp"

namespace nbody::opencl {
namespace {

constexpr unsigned kMostTargets = 16;
constexpr cl_uint kArguments = 5;

// The driver's compiler sees no files, so the prelude's one include is filled in here.
std::string prelude() {
  constexpr std::string_view kInclude = R"(#include "sim/physics/newton.h")";
  std::string text(embedded::kernels().at("opencl/prelude.cl"));
  return text.replace(text.find(kInclude), kInclude.size(),
                      embedded::kernels().at("physics/newton.h"));
}

std::string plain_name(const KernelFile& file) {
  std::string name = file.path.filename().string();
  std::erase_if(
      name, [](unsigned char letter) { return letter < ' ' || letter == '"' || letter == '\\'; });
  return name;
}

// The compiler counts the file's lines from 1, and calls it by its name.
std::string whole_program(const KernelFile& file) {
  return fmt::format("{}\n#line 1 \"{}\"\n{}\n", prelude(), plain_name(file), file.source);
}

// NVIDIA's compiler ignores #line, and writes "<kernel>:76:" with the prelude counted in.
std::string with_own_lines(const std::string& log, const KernelFile& file) {
  constexpr std::string_view kMark = "<kernel>:";
  const auto before = std::ranges::count(prelude(), '\n') + 2;
  std::istringstream lines(log);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream rest(line.starts_with(kMark) ? line.substr(kMark.size()) : "");
    if (int number = 0; rest >> number && number > before && std::getline(rest, line)) {
      result += fmt::format("{}:{}", plain_name(file), number - before);
    }
    result += line + '\n';
  }
  return result;
}

}  // namespace

KernelFile built_in_kernel(std::string_view name) {
  const std::string path = fmt::format("opencl/{}.cl", name);
  return {path, std::string(embedded::kernels().at(path))};
}

unsigned targets_of(const KernelFile& file) {
  std::istringstream lines(file.source);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string directive;
    std::string name;
    if (!(words >> directive >> name) || directive != "#define" || name != "TARGETS") continue;
    if (unsigned count = 0; words >> count && count >= 1 && count <= kMostTargets) return count;
    throw InputError(fmt::format("{}: TARGETS must be a plain number from 1 to {}",
                                 file.path.string(), kMostTargets));
  }
  return 1;
}

cl::Kernel build_kernel(const cl::Context& context, const KernelFile& file, const Plan& plan,
                        bool potential) {
  const bool in_double = plan.precision == Precision::fp64;
  // Scaling keeps what matters far above the denormals, and they cost a GPU a tenth of its speed.
  const std::string options =
      fmt::format("-D DOUBLE={:d} -D POTENTIAL={:d} -D BLOCK={} -cl-mad-enable{}", in_double,
                  potential, plan.block_size, in_double ? "" : " -cl-denorms-are-zero");
  const cl::Program program(context, whole_program(file));
  try {
    program.build(options.c_str());
  } catch (const cl::BuildError& error) {
    std::string log = with_own_lines(error.getBuildLog().at(0).second, file);
    log.erase(log.find_last_not_of(" \n") + 1);
    throw InputError(fmt::format("{} does not compile:\n{}", file.path.string(), log));
  }

  cl::vector<cl::Kernel> kernels;
  if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) cl::Program(program).createKernels(&kernels);
  const auto found = std::ranges::find_if(kernels, [](const cl::Kernel& kernel) {
    return kernel.getInfo<CL_KERNEL_FUNCTION_NAME>() == "forces" &&
           kernel.getInfo<CL_KERNEL_NUM_ARGS>() == kArguments;
  });
  if (found != kernels.end()) return *found;
  throw InputError(fmt::format(
      "{} must define: kernel void forces(global const Body* bodies, global Field* fields, uint "
      "begin, uint end, Real softening2)",
      file.path.string()));
}

}  // namespace nbody::opencl
