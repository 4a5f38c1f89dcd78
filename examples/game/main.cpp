#include <chrono>
#include <cstdio>
#include <optional>

#include "examples/game/stage.hpp"
#include "render/game.hpp"
#include "render/png.hpp"

namespace sample {
namespace {

using namespace kiln::render;

constexpr Size windowSize{1280, 720};

constexpr const char* usage = R"(usage: kiln-sample [--freeze] [--screenshot FILE] [--target T]

  --freeze           stop all that moves by itself
  --screenshot FILE  write the first frame as a PNG; needs no display
  --target T         draw with this API, where the program has several

  W A S D  move the object     Ctrl    switch its mesh
  arrows   move the camera     Space   hide or show the plane
                               Escape  quit
)";

struct Options {
  bool freeze = false;
  bool help = false;
  std::string screenshot;
  kiln::Target target = usualRendererTarget();
};

std::optional<Options> parse(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == "--freeze") {
      options.freeze = true;
    } else if (words[at] == "--help" || words[at] == "-h") {
      options.help = true;
    } else if (words[at] == "--screenshot" && at + 1 < words.size()) {
      options.screenshot = words[++at];
    } else if (words[at] == "--target" && at + 1 < words.size()) {
      const auto target = rendererTargetNamed(words[++at]);
      if (!target) return std::nullopt;
      options.target = *target;
    } else {
      return std::nullopt;
    }
  }
  return options;
}

void run(const Options& options) {
  const bool windowed = options.screenshot.empty();
  const auto renderer = windowed ? createWindowRenderer("Kiln sample", windowSize, options.target)
                                 : createOffscreenRenderer(windowSize, options.target);
  Stage stage(*renderer, installFolderFor(renderer->target()));
  World world{.frozen = options.freeze};
  if (!windowed) {
    stage.draw(world);
    return writePng(renderer->readPixels(), options.screenshot);
  }

  using Clock = std::chrono::steady_clock;
  Clock::time_point previous = Clock::now();
  for (Input input; !input.quit; input = readInput()) {
    const Clock::time_point now = Clock::now();
    world.advance(input, std::chrono::duration<float>(now - previous).count());
    previous = now;
    stage.reloadChanges();
    stage.draw(world);
    renderer->present();
  }
}

}  // namespace
}  // namespace sample

int main(int count, char** words) {
  try {
    const auto options = sample::parse({words + 1, words + count});
    if (!options || options->help) {
      std::fputs(sample::usage, options ? stdout : stderr);
      return options ? 0 : 2;
    }
    sample::run(*options);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kiln-sample: error: %s\n", error.what());
    return 1;
  }
}
