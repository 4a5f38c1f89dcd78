#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <vector>

namespace bench {

struct Contender {
  std::function<std::size_t(const char*)> load;  // Zero if it fails.
  const char* path;
  int loadsPerRound;
  std::vector<double> seconds;
};

// Prints the median seconds of each, and returns an exit status.
inline int timeInTurns(std::vector<Contender> contenders) {
  // They take turns, so that a slow moment of the machine slows all.
  constexpr int rounds = 61;
  for (int round = 0; round < rounds; ++round) {
    for (Contender& contender : contenders) {
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < contender.loadsPerRound; ++i) {
        if (contender.load(contender.path) == 0) return 1;
      }
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      contender.seconds.push_back(time.count() / contender.loadsPerRound);
    }
  }
  for (Contender& contender : contenders) {
    std::ranges::sort(contender.seconds);
    std::printf("%g\n", contender.seconds[rounds / 2]);
  }
  return 0;
}

}  // namespace bench
