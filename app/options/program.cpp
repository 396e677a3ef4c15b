#include "app/options/program.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include "sim/error.hpp"

namespace nbody {
namespace {

int fail(int status, const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "nbody: error: %s\n", printable(message).c_str());
  return status;
}

}  // namespace

int guarded_main(int argc, char** argv, const std::function<void(Arguments)>& program) {
  try {
    program(std::vector<std::string>(argv + 1, argv + argc));
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return 0;
  } catch (const InputError& error) {
    return fail(2, error.what());
  } catch (const HardwareError& error) {
    return fail(3, error.what());
  } catch (const std::bad_alloc&) {
    return fail(3, "there is too little memory: use fewer bodies, or close other programs");
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::iscntrl(c) && c != '\n' && c != '\t'; }, '?');
  return text;
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes)
    std::fprintf(stderr, "nbody: %s\n", printable(note).c_str());
}

}  // namespace nbody
