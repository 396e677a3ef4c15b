#include "render/gl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "embedded/shaders.hpp"
#include "sim/error.hpp"

namespace nbody::gl {
namespace {

std::string text_of(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

void require_room(std::size_t bytes) {
  if (glGetError() != GL_OUT_OF_MEMORY) return;
  throw HardwareError(
      fmt::format("the graphics card has no room for {} MB more: use fewer bodies or fewer pixels",
                  bytes / 1000000));
}

Handle make_texture() {
  GLuint id = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &id);
  return {id, [](GLuint texture) { glDeleteTextures(1, &texture); }};
}

// GLSL has no #include of its own.
std::string source_of(std::string_view file) {
  constexpr std::string_view kInclude = "#include \"";
  std::string source(embedded::shaders().at(file));
  if (const auto start = source.find(kInclude); start != std::string::npos) {
    const auto name = start + kInclude.size();
    const auto end = source.find('"', name);
    source.replace(start, end + 1 - start, source_of(source.substr(name, end - name)));
  }
  return source;
}

Handle compile(std::string_view file) {
  const GLenum stage = file.ends_with(".comp")   ? GL_COMPUTE_SHADER
                       : file.ends_with(".vert") ? GL_VERTEX_SHADER
                                                 : GL_FRAGMENT_SHADER;
  Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const std::string source = source_of(file);
  const char* text = source.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = 0;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled != 0) return shader;
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
  throw HardwareError(fmt::format("the graphics driver rejects {}: {}", file, log.data()));
}

}  // namespace

void load(GLADloadproc find) {
  if (gladLoadGLLoader(find) != 0 && GLAD_GL_VERSION_4_5 != 0) return;
  throw HardwareError(
      "drawing needs OpenGL 4.5: update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1");
}

std::string renderer_name() { return text_of(GL_RENDERER); }

bool is_software() { return renderer_name().starts_with("llvmpipe"); }

Buffer::Buffer(std::size_t bytes) : bytes_(bytes) {
  GLuint id = 0;
  glCreateBuffers(1, &id);
  handle_ = Handle(id, [](GLuint buffer) { glDeleteBuffers(1, &buffer); });
  glNamedBufferData(id, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
  require_room(bytes);
}

Image::Image(glm::ivec2 size, GLenum format) : texture_(make_texture()), size_(size) {
  glTextureStorage2D(texture_.id(), 1, format, size.x, size.y);
  require_room(std::size_t{4} * size.x * size.y);
  glTextureParameteri(texture_.id(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(texture_.id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(texture_.id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  GLuint id = 0;
  glCreateFramebuffers(1, &id);
  framebuffer_ = Handle(id, [](GLuint framebuffer) { glDeleteFramebuffers(1, &framebuffer); });
  glNamedFramebufferTexture(id, GL_COLOR_ATTACHMENT0, texture_.id(), 0);
}

Program::Program(std::initializer_list<std::string_view> files)
    : program_(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  for (const std::string_view file : files) glAttachShader(program_.id(), compile(file).id());
  glLinkProgram(program_.id());
  GLint linked = 0;
  glGetProgramiv(program_.id(), GL_LINK_STATUS, &linked);
  if (linked == 0) {
    throw HardwareError(fmt::format("the graphics driver cannot link {}", *files.begin()));
  }
  GLuint id = 0;
  glCreateVertexArrays(1, &id);
  no_vertices_ = Handle(id, [](GLuint array) { glDeleteVertexArrays(1, &array); });
}

const Program& Program::use() const {
  glUseProgram(program_.id());
  glBindVertexArray(no_vertices_.id());
  return *this;
}

GLint Program::find(const char* name) const { return glGetUniformLocation(program_.id(), name); }

const Program& Program::set(const char* name, int value) const {
  glUniform1i(find(name), value);
  return *this;
}

const Program& Program::set(const char* name, float value) const {
  glUniform1f(find(name), value);
  return *this;
}

const Program& Program::set(const char* name, glm::vec2 value) const {
  glUniform2f(find(name), value.x, value.y);
  return *this;
}

const Program& Program::set(const char* name, const glm::mat4& value) const {
  glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0][0]);
  return *this;
}

Timer::Timer() {
  GLuint id = 0;
  glCreateQueries(GL_TIME_ELAPSED, 1, &id);
  query_ = Handle(id, [](GLuint query) { glDeleteQueries(1, &query); });
}

void Timer::start() {
  if (awaited_) {
    GLuint64 result = 0;
    glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT_AVAILABLE, &result);
    if (result == 0) return;
    glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &result);
    ms_ = static_cast<double>(result) * 1e-6;
  }
  glBeginQuery(GL_TIME_ELAPSED, query_.id());
  running_ = awaited_ = true;
}

void Timer::stop() {
  if (std::exchange(running_, false)) glEndQuery(GL_TIME_ELAPSED);
}

Pixels read_pixels(GLuint framebuffer, glm::ivec2 size) {
  const std::ptrdiff_t row = std::ptrdiff_t{3} * size.x;
  Pixels pixels{size, std::vector<std::uint8_t>(row * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.rgb.data());
  for (int y = 0; y < size.y / 2; ++y) {
    const auto top = pixels.rgb.begin() + y * row;
    std::swap_ranges(top, top + row, pixels.rgb.end() - (y + 1) * row);
  }
  return pixels;
}

}  // namespace nbody::gl
