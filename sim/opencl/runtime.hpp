#pragma once

#include <string>
#include <string_view>
#include <vector>

// The Khronos bindings copy a vector of cl::Device before they define that class. Clang rejects
// this unless the copy is not constexpr, so they are given a vector whose copy is not.
// NOLINTBEGIN
namespace cl {
template <class T>
struct vector : std::vector<T> {
  using std::vector<T>::vector;
  vector(const vector& other) : std::vector<T>(other) {}
  vector& operator=(const vector&) = default;
  ~vector() {}
};
}  // namespace cl
// NOLINTEND

// The bindings own every handle. Version 1.2 is what all drivers have.
#define CL_HPP_NO_STD_VECTOR
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "sim/plan.hpp"

namespace nbody::opencl {

// In the order of OpenClInfo::devices.
std::vector<cl::Device> list_devices();

// A driver can take tenths of a second to make a context, and the window makes a solver for every
// edit. So each device's context is kept, until the driver next fails.
cl::Context kept_context(int device);

// Turns a failure of the driver into an Error that a user can act on.
[[noreturn]] void fail(const cl::Error& error);

// One of the files in this folder, as the program was built with it.
KernelFile built_in_kernel(std::string_view name);

// How many bodies each work-item sums for: what the file defines as TARGETS, or else 1.
unsigned targets_of(const KernelFile& file);

// Compiles the file's `forces`. Throws InputError with the compiler's own messages.
cl::Kernel build_kernel(const cl::Context& context, const KernelFile& file, const Plan& plan,
                        bool potential);

}  // namespace nbody::opencl
