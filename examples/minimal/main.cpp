// A whole game: Kiln's runtime, plain OpenGL 3.3, and SDL for the window.

#include <cstdio>
#include <cstdlib>
#include <string>

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <kiln/effect.hpp>
#include <kiln/file.hpp>
#include <kiln/mesh.hpp>
#include <kiln/shader.hpp>

#include "assets.hpp"

namespace {

[[noreturn]] void quit(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(1);
}

// The assets are beside the program.
template <typename View>
kiln::Loaded<View> loadAsset(std::string_view path,
                             kiln::Result<View> (*view)(kiln::Bytes, kiln::Target)) {
  static const std::string folder = SDL_GetBasePath();
  auto asset = kiln::load((folder + path.data()).c_str(), view, kiln::Target::OpenGl);
  if (!asset) quit(std::string(path) + ": " + kiln::describe(asset.error()));
  return std::move(*asset);
}

void attachShader(GLuint program, GLenum stage, std::string_view path) {
  const auto file = loadAsset(path, kiln::viewShader);
  const auto* code = reinterpret_cast<const char*>(file.code.data());
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &code, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

void useEffect(const kiln::EffectView& effect) {
  const GLuint program = glCreateProgram();
  attachShader(program, GL_VERTEX_SHADER, effect.vertexShader);
  attachShader(program, GL_FRAGMENT_SHADER, effect.fragmentShader);
  glLinkProgram(program);
  glUseProgram(program);
  if (glGetError() != GL_NO_ERROR) quit("the driver refuses the shaders");
  if (effect.state.depthTest) glEnable(GL_DEPTH_TEST);
  if (!effect.state.twoSided) glEnable(GL_CULL_FACE);
}

void upload(GLenum kind, kiln::Bytes bytes) {
  glBufferData(kind, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

void useMesh(const kiln::MeshView& mesh) {
  GLuint vertexArray = 0;
  glGenVertexArrays(1, &vertexArray);
  glBindVertexArray(vertexArray);
  GLuint buffers[2];
  glGenBuffers(2, buffers);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  upload(GL_ARRAY_BUFFER, mesh.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
  for (const auto [semantic, format, offset] : mesh.layout.attributes()) {
    const auto location = static_cast<GLuint>(semantic);
    const kiln::AttributeFormatInfo info = kiln::infoOf(format);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, static_cast<GLint>(info.count),
                          info.kind == kiln::NumberKind::Float ? GL_FLOAT : GL_UNSIGNED_BYTE,
                          GL_TRUE, static_cast<GLsizei>(mesh.vertexSize),
                          std::bit_cast<void*>(std::size_t{offset}));
  }
}

}  // namespace

int main(int /*count*/, char** /*words*/) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_Window* window = SDL_CreateWindow("Minimal", 100, 100, 600, 600, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) quit(SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  const auto mesh = loadAsset(assets::meshes::pyramid_kmesh, kiln::viewMesh);
  useMesh(mesh);
  useEffect(loadAsset(assets::effects::spin_keffect, kiln::viewEffect));
  GLuint block = 0;
  glGenBuffers(1, &block);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, block);

  while (!SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    const blocks::Draw draw{.angle = static_cast<float>(SDL_GetTicks()) / 1000};
    upload(GL_UNIFORM_BUFFER, std::as_bytes(std::span(&draw, 1)));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh.indexCount),
                   mesh.indexSize == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, nullptr);
    SDL_GL_SwapWindow(window);
  }
}
