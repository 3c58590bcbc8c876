#include "bench/peers/llvmpipe.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "bench/harness/timing.h"
#include "bench/peers/gl_shaders.h"
#include "renderer/simd/instruction_set.h"

namespace lambert::bench {
namespace {

// OpenGL needs clip planes. These hold all of every benchmark scene.
constexpr double near_plane = 0.05;
constexpr double far_plane = 200;

void require(bool ok, const std::string& step) {
  if (!ok) throw std::runtime_error("llvmpipe failed at " + step);
}

/// Mesa reads its settings from the environment, once.
void configure_mesa() {
  const auto set = [](const char* name, const char* value) {
    setenv(name, value, 1);  // NOLINT(concurrency-mt-unsafe): no other thread is at work.
  };
  set("LIBGL_ALWAYS_SOFTWARE", "1");
  set("GALLIUM_DRIVER", "llvmpipe");
#ifdef LAMBERT_WIDE_LLVMPIPE
  if (instruction_set_in_use() == "avx512") set("LP_NATIVE_VECTOR_WIDTH", "512");
#endif
  // Mesa's "avx" takes away AVX-512 alone.
  if (instruction_set_in_use() == "avx2") set("GALLIUM_OVERRIDE_CPU_CAPS", "avx");
  if (instruction_set_in_use() == "sse4") set("GALLIUM_OVERRIDE_CPU_CAPS", "sse4.1");
}

/// Everything made while it lives belongs to it, and goes with it.
class Context {
 public:
  explicit Context(EGLDisplay display) : display_(display) {
    constexpr std::array<EGLint, 5> settings{EGL_CONTEXT_MAJOR_VERSION, 4,
                                             EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, settings.data());
    require(context_ != EGL_NO_CONTEXT, "making a context");
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

 private:
  EGLDisplay display_;
  EGLContext context_;
};

/// Row 0 is the top of the picture, as in a Frame. That mirrors it, so fronts run clockwise.
glm::mat4 world_to_clip(const Scene& scene, const View& view) {
  const Intrinsics& k = view.intrinsics;
  Mat4 projection(0);
  projection[0][0] = 2 * k.fx / scene.width;
  projection[1][1] = 2 * k.fy / scene.height;
  projection[2] = {(2 * k.cx + 1) / scene.width - 1, (2 * k.cy + 1) / scene.height - 1,
                   (far_plane + near_plane) / (far_plane - near_plane), 1};
  projection[3][2] = -2 * far_plane * near_plane / (far_plane - near_plane);
  return projection * view.world_to_camera();
}

GLuint link_program(const ShaderSources& sources) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, sources.vertex.c_str());
  attach(GL_FRAGMENT_SHADER, sources.fragment.c_str());
  glLinkProgram(program);
  glUseProgram(program);
  require(glGetError() == GL_NO_ERROR, "compiling its shaders");
  return program;
}

struct Uniforms {
  glm::mat4 to_clip;
  glm::vec3 eye;

  /// Every benchmark camera has a position, so none needs the scene's extent.
  static Uniforms of(const Scene& scene, const Camera& camera) {
    const View view = resolve_camera(camera, scene, {});
    return {world_to_clip(scene, view), view.eye};
  }

  void use_with(GLuint program) const {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, &to_clip[0][0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, &eye.x);
  }
};

template <class T>
void upload(GLenum target, const std::vector<T>& values) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STATIC_DRAW);
}

template <class Vector>
void upload_attribute(GLuint location, const std::vector<Vector>& values) {
  if (values.empty()) return;
  upload(GL_ARRAY_BUFFER, values);
  glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(location);
}

GLuint upload_texture(const Material& material) {
  const auto* texture = std::get_if<ImageTexture>(&material.texture);
  if (texture == nullptr) return 0;
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->image->width, texture->image->height, 0,
               GL_RGBA, GL_UNSIGNED_BYTE, texture->image->rgba.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return name;
}

struct DrawCall {
  GLuint depth_program = 0;
  GLuint color_program = 0;
  GLuint texture = 0;
  GLuint vertex_array = 0;
  GLsizei index_count = 0;
};

DrawCall load(const Batch& batch, const Scene& scene) {
  DrawCall call{.depth_program = link_program(write_shaders(scene, batch, true)),
                .color_program = link_program(write_shaders(scene, batch, false)),
                .texture = upload_texture(*batch.material),
                .index_count = static_cast<GLsizei>(3 * batch.triangles.size())};
  glGenVertexArrays(1, &call.vertex_array);
  glBindVertexArray(call.vertex_array);
  upload_attribute(0, batch.positions);
  upload_attribute(1, batch.normals);
  upload_attribute(2, batch.uvs);
  upload_attribute(3, batch.face_centers);
  upload(GL_ELEMENT_ARRAY_BUFFER, batch.triangles);
  return call;
}

void draw(const std::vector<DrawCall>& calls, const Uniforms& view, bool color) {
  const GLboolean mask = color ? GL_TRUE : GL_FALSE;
  glColorMask(mask, mask, mask, mask);
  for (const DrawCall& call : calls) {
    view.use_with(color ? call.color_program : call.depth_program);
    glBindTexture(GL_TEXTURE_2D, call.texture);
    glBindVertexArray(call.vertex_array);
    glDrawElements(GL_TRIANGLES, call.index_count, GL_UNSIGNED_INT, nullptr);
  }
}

struct Target {
  GLuint framebuffer = 0;
  int width = 0;
  int height = 0;

  void attach(GLenum place, GLenum format) const {
    GLuint buffer = 0;
    glCreateRenderbuffers(1, &buffer);
    glNamedRenderbufferStorage(buffer, format, width, height);
    glNamedFramebufferRenderbuffer(framebuffer, place, GL_RENDERBUFFER, buffer);
  }
};

/// With a pixel for each sample.
Target make_target(const Scene& scene, bool color) {
  Target target{.width = scene.antialias * scene.width, .height = scene.antialias * scene.height};
  glCreateFramebuffers(1, &target.framebuffer);
  if (color) target.attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
  target.attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
  return target;
}

/// Not timed, and not by OpenGL: Mesa's own scaling crashes with 512-bit vectors.
Frame average_samples(Frame samples, std::size_t n) {
  if (n == 1) return samples;
  const std::size_t width = samples.width / n;
  Frame frame;
  frame.width = static_cast<int>(width);
  frame.height = static_cast<int>(samples.height / n);
  frame.color.resize(samples.color.size() / (n * n));
  for (std::size_t i = 0; i < frame.color.size(); ++i) {
    const std::size_t corner = (i / 3 / width * samples.width + i / 3 % width) * n;
    std::size_t sum = n * n / 2;
    for (std::size_t k = 0; k < n * n; ++k)
      sum += samples.color[3 * (corner + k / n * samples.width + k % n) + i % 3];
    frame.color[i] = static_cast<std::uint8_t>(sum / (n * n));
  }
  return frame;
}

void set_state(const Scene& scene, const Target& target) {
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glViewport(0, 0, target.width, target.height);
  glClearColor(scene.background.r, scene.background.g, scene.background.b, 1);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_DITHER);
  glFrontFace(GL_CW);
  if (scene.cull == Cull::back) glEnable(GL_CULL_FACE);
}

Frame read_back(const Target& target, bool color) {
  Frame frame;
  const std::size_t pixels = std::size_t{1} * target.width * target.height;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  frame.width = target.width;
  frame.height = target.height;
  if (color) {
    frame.color.resize(3 * pixels);
    glReadPixels(0, 0, frame.width, frame.height, GL_RGB, GL_UNSIGNED_BYTE, frame.color.data());
    return frame;
  }
  frame.depth.resize(pixels);
  glReadPixels(0, 0, frame.width, frame.height, GL_DEPTH_COMPONENT, GL_FLOAT, frame.depth.data());
  for (float& depth : frame.depth) {
    const double distance = far_plane * near_plane / (far_plane - depth * (far_plane - near_plane));
    depth = static_cast<float>(depth < 1 ? distance : infinity);
  }
  return frame;
}

}  // namespace

Llvmpipe::Llvmpipe() {
  configure_mesa();
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  require(eglInitialize(display_, nullptr, nullptr) == EGL_TRUE, "opening EGL");
  require(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "choosing OpenGL");
}

Llvmpipe::~Llvmpipe() { eglTerminate(display_); }

std::string Llvmpipe::version() const {
  const Context context(display_);
  const std::string renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const std::string gl = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  require(renderer.starts_with("llvmpipe"), "loading: the driver is " + renderer);
  return "llvmpipe" + gl.substr(gl.find("Mesa") + 4);
}

TimedFrame Llvmpipe::time_frames(const Scene& scene, const Channels& channels) const {
  const Context context(display_);
  std::vector<DrawCall> calls;
  for (const Batch& batch : make_batches(scene)) calls.push_back(load(batch, scene));
  const Target target = make_target(scene, channels.color);
  set_state(scene, target);

  std::vector<Uniforms> views;
  views.reserve(scene.cameras.size());
  for (const Camera& camera : scene.cameras) views.push_back(Uniforms::of(scene, camera));

  const auto draw_frame = [&](const Uniforms& view, bool depth_pass) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (depth_pass) draw(calls, view, false);
    if (channels.color) draw(calls, view, true);
    glFinish();
  };
  const auto warm_ms = [&](bool depth_pass) {
    draw_frame(views.front(), depth_pass);  // The first frame compiles the shaders.
    return best_ms([&] { draw_frame(views.front(), depth_pass); }, glance);
  };
  // A first pass for depth alone pays where shading is costly, so llvmpipe gets the faster way.
  const double with_depth_pass = warm_ms(true);
  const bool depth_pass = !channels.color || with_depth_pass < warm_ms(false);
  const double ms = best_ms([&] {
    for (const Uniforms& view : views) draw_frame(view, depth_pass);
  });

  TimedFrame result{average_samples(read_back(target, channels.color), scene.antialias), ms};
  require(glGetError() == GL_NO_ERROR, "drawing");
  return result;
}

}  // namespace lambert::bench
