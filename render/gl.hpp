#pragma once

#include <glad/glad.h>

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Owners of OpenGL objects. All need the context that made them to be current.
namespace nbody::gl {

// Looks up OpenGL's functions for the current context. Throws HardwareError below version 4.5.
void load(GLADloadproc find);

std::string renderer_name();

// Whether the CPU does the drawing, and so takes its time from the simulation.
bool is_software();

class Handle {
 public:
  Handle() = default;
  Handle(GLuint id, void (*release)(GLuint)) : id_(id), release_(release) {}
  Handle(Handle&& other) noexcept { *this = std::move(other); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) release_(id_);
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  void (*release_)(GLuint) = nullptr;
};

class Buffer {
 public:
  Buffer() = default;
  // Throws HardwareError if the graphics card has no room.
  explicit Buffer(std::size_t bytes);

  // Grows if it has to.
  template <class T>
  void assign(std::span<const T> values) {
    if (values.size_bytes() > bytes_) *this = Buffer(values.size_bytes());
    if (values.empty()) return;
    glNamedBufferSubData(id(), 0, static_cast<GLsizeiptr>(values.size_bytes()), values.data());
  }

  void bind(GLuint binding, GLenum target = GL_SHADER_STORAGE_BUFFER) const {
    glBindBufferBase(target, binding, id());
  }

  [[nodiscard]] GLuint id() const { return handle_.id(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  Handle handle_;
  std::size_t bytes_ = 0;
};

// A texture that can be drawn into, and is read with linear filtering.
class Image {
 public:
  Image() = default;
  Image(glm::ivec2 size, GLenum format);

  void bind(GLuint unit) const { glBindTextureUnit(unit, texture_.id()); }

  [[nodiscard]] GLuint texture() const { return texture_.id(); }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  Handle texture_;
  Handle framebuffer_;
  glm::ivec2 size_{0};
};

class Program {
 public:
  // Takes names of files in shaders/. The extension gives the stage.
  Program(std::initializer_list<std::string_view> files);

  const Program& use() const;

  // These set a uniform of the program in use.
  const Program& set(const char* name, int value) const;
  const Program& set(const char* name, float value) const;
  const Program& set(const char* name, glm::vec2 value) const;
  const Program& set(const char* name, const glm::mat4& value) const;

 private:
  [[nodiscard]] GLint find(const char* name) const;

  Handle program_;
  Handle no_vertices_;  // A draw call needs a vertex array, even one that holds nothing.
};

// How long the graphics card takes over some calls. It never waits, so it answers a frame late.
class Timer {
 public:
  Timer();
  void start();
  void stop();
  [[nodiscard]] double ms() const { return ms_; }

 private:
  Handle query_;
  bool running_ = false;
  bool awaited_ = false;
  double ms_ = 0;
};

// Red, green and blue bytes, from the top row down.
struct Pixels {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> rgb;
};

// The lower left corner of a framebuffer.
Pixels read_pixels(GLuint framebuffer, glm::ivec2 size);

}  // namespace nbody::gl
