// The second sample: a skinned character that idles, walks and turns through a level of instanced
// pieces. character.cpp plays its clips, and drawing.cpp draws both models. score.cpp shows how
// many steps it has taken, and speaker.cpp plays the sound of each.

#include <algorithm>
#include <chrono>
#include <cstdio>

#include <SDL.h>

#include "examples/walk/drawing.hpp"
#include "examples/walk/score.hpp"
#include "examples/walk/speaker.hpp"
#include "kiln/hot_reload.hpp"
#include "render/game.hpp"
#include "render/png.hpp"
#include "walk_content.hpp"

namespace walk {
namespace {

using namespace kiln::render;

constexpr Size windowSize{1280, 720};
constexpr const char* usage = R"(usage: kiln-walk [OPTION VALUE]...

  --character PATH   the run-time path of another built model
  --level PATH       likewise
  --data FOLDER      the folder that holds data/
  --target T         draw with this API, where the program has several
  --screenshot FILE  write a PNG in place of the window; needs no display
  --time SECONDS     start this far into the patrol

The character patrols until you press a key. W walks, A and D turn, and Escape quits.
)";

using Options = std::map<std::string, std::string>;

std::optional<Options> parse(std::span<char*> words) {
  Options options{{"--character", assets::models::pip_kmodel},
                  {"--level", assets::levels::yard_kmodel},
                  {"--data", ""},
                  {"--target", nameOf(usualRendererTarget())},
                  {"--screenshot", ""},
                  {"--time", "0"}};
  for (; words.size() >= 2 && options.contains(words[0]); words = words.subspan(2))
    options[words[0]] = words[1];
  return words.empty() && rendererTargetNamed(options["--target"]) ? std::optional(options)
                                                                   : std::nullopt;
}

// The artist marks the spawn point with the custom property kind = "spawn".
glm::mat4 spawnPointOf(const kiln::ModelView& level) {
  for (std::size_t number = 0; number < level.propertyCount; ++number) {
    const kiln::Property property = level.property(number);
    if (property.name == "kind" && property.text == "spawn")
      return std::bit_cast<glm::mat4>(matricesAtRest(level)[property.node]);
  }
  return glm::mat4(1);
}

// It stands, walks, and makes a quarter turn, and so goes round a square.
Intent patrolAt(float seconds) {
  const float phase = std::fmod(seconds, 6.0F);
  return {phase >= 1.5F && phase < 5, phase >= 5 ? 1.0F : 0.0F};
}

// Returns nothing once the player wants to quit.
std::optional<Intent> readKeys(bool& hasTakenOver) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT ||
        (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
      return std::nullopt;
    hasTakenOver |= event.type == SDL_KEYDOWN;
  }
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  return Intent{held[SDL_SCANCODE_W] != 0,
                static_cast<float>(held[SDL_SCANCODE_A] - held[SDL_SCANCODE_D])};
}

// A file that does not load is reported, and the old one stays.
void reloadChanges(kiln::HotReload& hotReload, Assets& assets) {
  const std::vector<std::string> paths = hotReload.poll();
  if (paths.empty()) return;
  std::vector<std::string> faults;
  Assets next = assets.reloaded({paths.begin(), paths.end()}, faults);
  if (!hotReload.confirm()) return;
  assets = std::move(next);
  for (const std::string& path : paths) std::printf("changed: %s\n", path.c_str());
  for (const std::string& fault : faults)
    std::fprintf(stderr, "kiln-walk: keeping the old file: %s\n", fault.c_str());
  std::fflush(nullptr);
}

void run(Options options) {
  const kiln::Target target = *rendererTargetNamed(options["--target"]);
  const bool isWindowed = options["--screenshot"].empty();
  const auto renderer = isWindowed ? createWindowRenderer("Kiln walk", windowSize, target)
                                   : createOffscreenRenderer(windowSize, target);
  const std::string folder =
      options["--data"].empty() ? installFolderFor(target) : options["--data"];
  kiln::HotReload hotReload(folder, target);
  Assets assets(*renderer, folder);
  Character character(options["--character"], spawnPointOf(assets.model(options["--level"])));

  float clock = 0;
  constexpr float tick = 1.0F / 64;
  for (const double start = std::min(std::atof(options["--time"].c_str()), 3600.0); clock < start;
       clock += tick)
    character.advance(patrolAt(clock), tick, assets);
  const auto draw = [&] {
    drawFrame(options["--level"], character, assets, *renderer);
    drawScore(character.stepCount(), assets, *renderer);
  };
  if (!isWindowed) {
    draw();
    return writePng(renderer->readPixels(), options["--screenshot"]);
  }
  Speaker speaker;
  auto previous = std::chrono::steady_clock::now();
  for (bool hasTakenOver = false; const std::optional<Intent> keys = readKeys(hasTakenOver);) {
    const auto now = std::chrono::steady_clock::now();
    const float seconds = std::chrono::duration<float>(now - std::exchange(previous, now)).count();
    reloadChanges(hotReload, assets);
    const int stepsBefore = character.stepCount();
    character.advance(hasTakenOver ? *keys : patrolAt(clock += seconds), seconds, assets);
    if (character.stepCount() > stepsBefore) speaker.play(assets.sound(::assets::sounds::step_wav));
    draw();
    renderer->present();
  }
}

}  // namespace
}  // namespace walk

int main(int count, char** words) {
  try {
    const auto options = walk::parse({words + 1, words + count});
    options ? walk::run(*options) : void(std::fputs(walk::usage, stderr));
    return options ? 0 : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "kiln-walk: error: %s\n", error.what());
    return 1;
  }
}
