#include <algorithm>
#include <optional>
#include <stdexcept>

#include "render/back_ends.hpp"
#include "render/bindings.hpp"
#include "render/opengl/gl_mesh.hpp"
#include "render/opengl/gl_program.hpp"
#include "render/opengl/gl_state.hpp"
#include "render/opengl/gl_texture.hpp"
#include "render/opengl/surface.hpp"

namespace kiln::render::opengl {
namespace {

class Framebuffer {
 public:
  Framebuffer(Size frameSize, GLsizei samples) : size(frameSize) {
    glBindFramebuffer(GL_FRAMEBUFFER, name);
#ifndef __EMSCRIPTEN__
    // Stored from the top down, a pixel has its samples where Direct3D has them, so edges match
    // too.
    if (epoxy_has_gl_extension("GL_MESA_framebuffer_flip_y"))
      glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
#endif
    attach(color_, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (samples > 0) attach(depth_, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw std::runtime_error("cannot make a framebuffer");
    }
  }

  void copyTo(GLuint other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }

  const Size size;
  const Object name = Object::framebuffer();

 private:
  void attach(GLuint storage, GLenum place, GLenum format, GLsizei samples) const {
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, storage);
  }

  Object color_ = Object::renderbuffer();
  Object depth_ = Object::renderbuffer();
};

// A window and a screenshot are drawn in the same framebuffer, so they show the same pixels.
class GlRenderer final : public Renderer {
 public:
  GlRenderer(std::unique_ptr<Surface> surface, Target target)
      : surface_(std::move(surface)), target_(target) {
#ifndef __EMSCRIPTEN__
    if (target != Target::OpenGl) return;
    // Meshes for OpenGL ES, which lacks this call, have their first corners stored last.
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);  // The other APIs always filter across a cube's edges.
#endif
  }

  Target target() const override { return target_; }

  Size size() const override { return atLeastOnePixel(surface_->size()); }

  std::unique_ptr<Mesh> createMesh(const MeshView& view) override {
    return std::make_unique<GlMesh>(view);
  }

  std::unique_ptr<Effect> createEffect(const EffectParts& parts) override {
    return std::make_unique<GlEffect>(parts);
  }

  std::unique_ptr<Texture> createTexture(const TextureView& view) override {
    return std::make_unique<GlTexture>(view);
  }

  std::unique_ptr<Texture> createDepthTexture(Size size) override {
    return std::make_unique<GlTexture>(size);
  }

  void beginDepthPass(const Texture& depthTexture) override {
    const auto& own = static_cast<const GlTexture&>(depthTexture);
    glBindFramebuffer(GL_FRAMEBUFFER, depthPass_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, own.name, 0);
    beginPass(own.size);
  }

  void beginFrame() override {
    if (!frame_ || frame_->size != size()) {
      frame_.emplace(size(), samplesPerPixel);
      resolved_.emplace(frame_->size, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, frame_->name);
    beginPass(frame_->size);
  }

  void setBlock(std::string_view name, Bytes bytes) override {
    glBindBuffer(GL_UNIFORM_BUFFER, blocks_.prepare(name, bytes.size(), Object::buffer));
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
                 GL_STREAM_DRAW);
  }

  void setTexture(std::string_view name, const Texture& texture, Sampling sampling) override {
    const std::uint32_t key = keyOf(sampling);
    if (!samplers_.contains(key)) samplers_.emplace(key, createSampler(sampling));
    textures_.set(name, {&static_cast<const GlTexture&>(texture), samplers_.at(key)});
  }

  void draw(const Mesh& mesh, const Effect& effect, IndexRange range) override {
    const auto& own = static_cast<const GlEffect&>(effect);
    own.bind();
    for (const auto& [name, binding, size] : own.blocks())
      glBindBufferBase(GL_UNIFORM_BUFFER, binding, blocks_.require(name, size));
    for (GLuint unit = 0; unit < own.samplers().size(); ++unit) {
      const auto [texture, sampler] = textures_.require(own.samplers()[unit]);
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(texture->kind, texture->name);
      glBindSampler(unit, sampler);
    }
    static_cast<const GlMesh&>(mesh).draw(own.inputs(), range);
  }

#ifdef __EMSCRIPTEN__
  std::vector<std::byte> compute(const ShaderView& /*shader*/, std::uint32_t /*groupCount*/,
                                 Bytes /*storage*/) override {
    throw std::runtime_error("WebGL has no compute shaders");
  }
#else
  std::vector<std::byte> compute(const ShaderView& shader, std::uint32_t groupCount,
                                 Bytes storage) override {
    const Object program = Object::program();
    glAttachShader(program, compile(shader));
    link(program);
    glUseProgram(program);
    const Object buffer = Object::buffer();
    const auto size = static_cast<GLsizeiptr>(storage.size());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, bindingOfOnlyStorage(shader), buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, size, storage.data(), GL_DYNAMIC_READ);
    glDispatchCompute(groupCount, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const auto* result = static_cast<const std::byte*>(
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, size, GL_MAP_READ_BIT));
    if (result == nullptr) throw std::runtime_error("cannot read a storage buffer");
    return {result, result + size};
  }
#endif

  void present() override {
    frame_->copyTo(resolved_->name);
    resolved_->copyTo(0);
    surface_->present();
  }

  Image readPixels() override {
    frame_->copyTo(resolved_->name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_->name);
    const auto [width, height] = frame_->size;
    const auto rowSize = static_cast<std::size_t>(width) * 4;
    Image image{frame_->size, std::vector<std::uint8_t>(rowSize * height)};
    for (int row = 0; row < height; ++row) {
      glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                   &image.pixels[row * rowSize]);
    }
    return image;
  }

 private:
  void beginPass(Size size) {
    glViewport(0, 0, size.width, size.height);
    setTargetBlock(size);
    applyState({});  // A clear obeys the masks.
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  }

  std::unique_ptr<Surface> surface_;  // First, so that the context outlives its objects.
  Target target_;
  std::optional<Framebuffer> frame_;
  std::optional<Framebuffer> resolved_;
  Object depthPass_ = Object::framebuffer();
  BlockBuffers<Object> blocks_;
  std::map<std::uint32_t, Object> samplers_;
  TextureBindings<std::pair<const GlTexture*, GLuint>> textures_;
};

}  // namespace
std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target target) {
  const Version version = versionFor(target);
#ifndef __EMSCRIPTEN__
  if (title == nullptr)
    return std::make_unique<GlRenderer>(createOffscreenSurface(size, version), target);
#endif
  return std::make_unique<GlRenderer>(createWindowSurface(title, size, version), target);
}

}  // namespace kiln::render::opengl
