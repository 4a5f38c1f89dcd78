// The second sample: a skinned character that idles, walks and turns through a level of instanced
// pieces. character.cpp plays its clips, and drawing.cpp draws both models. score.cpp shows how
// many steps it has taken, and speaker.cpp plays the sound of each.

#include <algorithm>
#include <chrono>
#include <cstdio>

#include <SDL.h>
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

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
  Options options{{"--character", assets::character_kmodel},
                  {"--level", assets::level_kmodel},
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

class Game {
 public:
  explicit Game(const Options& options)
      : level_(options.at("--level")),
        target_(*rendererTargetNamed(options.at("--target"))),
        renderer_(options.at("--screenshot").empty()
                      ? createWindowRenderer("Kiln walk", windowSize, target_)
                      : createOffscreenRenderer(windowSize, target_)),
        folder_(options.at("--data").empty() ? installFolderFor(target_) : options.at("--data")),
        character_(options.at("--character"), spawnPointOf(assets_.model(level_))) {
    constexpr float tick = 1.0F / 64;
    for (const double start = std::min(std::atof(options.at("--time").c_str()), 3600.0);
         clock_ < start; clock_ += tick)
      character_.advance(patrolAt(clock_), tick, assets_);
  }

  Image screenshot() {
    draw();
    return renderer_->readPixels();
  }

  // Returns false once the player wants to quit.
  bool playFrame() {
    const std::optional<Intent> keys = readKeys(hasTakenOver_);
    if (!keys) return false;
    const auto now = std::chrono::steady_clock::now();
    const float seconds = std::chrono::duration<float>(now - previous_.value_or(now)).count();
    previous_ = now;
    reloadChanges(hotReload_, assets_);
    const int stepsBefore = character_.stepCount();
    character_.advance(hasTakenOver_ ? *keys : patrolAt(clock_ += seconds), seconds, assets_);
    if (character_.stepCount() > stepsBefore)
      speaker_.play(assets_.sound(::assets::sounds::step_wav));
    draw();
    renderer_->present();
    return true;
  }

 private:
  void draw() {
    drawFrame(level_, character_, assets_, *renderer_);
    drawScore(character_.stepCount(), assets_, *renderer_);
  }

  std::string level_;
  kiln::Target target_;
  std::unique_ptr<Renderer> renderer_;
  std::string folder_;
  kiln::HotReload hotReload_{folder_, target_};
  Assets assets_{*renderer_, folder_};
  Character character_;
  Speaker speaker_;
  float clock_ = 0;  // The seconds of patrol so far.
  bool hasTakenOver_ = false;
  std::optional<std::chrono::steady_clock::time_point> previous_;
};

int report(const std::exception& error) {
  std::fprintf(stderr, "kiln-walk: error: %s\n", error.what());
  return 1;
}

#ifdef __EMSCRIPTEN__
// The browser calls for each frame after main has returned.
void run(const Options& options) {
  static Game game(options);
  constexpr auto playFrame = [] {
    try {
      game.playFrame();
    } catch (const std::exception& error) {
      report(error);
      emscripten_cancel_main_loop();
    }
  };
  emscripten_set_main_loop(playFrame, 0, false);
}
#else
void run(const Options& options) {
  Game game(options);
  if (const std::string& file = options.at("--screenshot"); !file.empty())
    return writePng(game.screenshot(), file);
  while (game.playFrame()) continue;
}
#endif

}  // namespace
}  // namespace walk

int main(int count, char** words) {
  try {
    const auto options = walk::parse({words + 1, words + count});
    options ? walk::run(*options) : void(std::fputs(walk::usage, stderr));
    return options ? 0 : 2;
  } catch (const std::exception& error) {
    return walk::report(error);
  }
}
