#pragma once

#include <cmath>

// Marks maths that is compiled for the host and for the GPU alike. It is always inlined, so that
// it takes on the instruction set of the SIMD kernel that calls it.
#ifdef __CUDACC__
#define NBODY_MATH __host__ __device__ __forceinline__
#else
#define NBODY_MATH [[gnu::always_inline]] inline
#endif

namespace nbody {

// T is a number or a SIMD vector of numbers.
template <class T>
struct Vec3 {
  T x, y, z;

  NBODY_MATH constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  NBODY_MATH constexpr const T& operator[](int axis) const {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  NBODY_MATH constexpr Vec3 operator-() const { return {-x, -y, -z}; }
  NBODY_MATH constexpr Vec3 operator+(const Vec3& b) const { return {x + b.x, y + b.y, z + b.z}; }
  NBODY_MATH constexpr Vec3 operator-(const Vec3& b) const { return {x - b.x, y - b.y, z - b.z}; }
  NBODY_MATH constexpr Vec3 operator*(const T& s) const { return {x * s, y * s, z * s}; }
  NBODY_MATH constexpr Vec3 operator/(const T& s) const { return {x / s, y / s, z / s}; }
  NBODY_MATH constexpr Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
  NBODY_MATH constexpr Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
  NBODY_MATH constexpr Vec3& operator*=(const T& s) { return *this = *this * s; }
  NBODY_MATH friend constexpr Vec3 operator*(const T& s, const Vec3& v) { return v * s; }
  bool operator==(const Vec3&) const = default;
};

using Vec3d = Vec3<double>;
using Vec3f = Vec3<float>;

template <class To, class From>
NBODY_MATH constexpr Vec3<To> vec_cast(const Vec3<From>& v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

template <class T>
NBODY_MATH constexpr T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
NBODY_MATH constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
NBODY_MATH constexpr T min_of(T a, T b) {
  return b < a ? b : a;
}

template <class T>
NBODY_MATH constexpr T max_of(T a, T b) {
  return a < b ? b : a;
}

// The corners of the box around two points.
template <class T>
NBODY_MATH constexpr Vec3<T> low_corner(const Vec3<T>& a, const Vec3<T>& b) {
  return {min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z)};
}

template <class T>
NBODY_MATH constexpr Vec3<T> high_corner(const Vec3<T>& a, const Vec3<T>& b) {
  return {max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z)};
}

template <class T>
NBODY_MATH T norm(const Vec3<T>& v) {
  return std::sqrt(dot(v, v));
}

template <class T>
NBODY_MATH bool is_finite(const Vec3<T>& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

}  // namespace nbody
