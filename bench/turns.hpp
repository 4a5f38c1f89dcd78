#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <vector>

namespace bench {

struct Contender {
  // Does the work once, and returns zero if it fails.
  std::function<std::size_t(const char*)> work;
  const char* path;
  int callsPerRound;
  std::vector<double> seconds;
};

// Prints a line for each contender, with the seconds of one call in each round. The contenders take
// turns, so that a slow moment of the machine slows them all. Returns an exit status.
inline int timeInTurns(std::vector<Contender> contenders, int rounds = 61) {
  for (int round = 0; round < rounds; ++round) {
    for (Contender& contender : contenders) {
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < contender.callsPerRound; ++i) {
        if (contender.work(contender.path) == 0) return 1;
      }
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      contender.seconds.push_back(time.count() / contender.callsPerRound);
    }
  }
  for (const Contender& contender : contenders) {
    for (const double seconds : contender.seconds) std::printf("%g ", seconds);
    std::puts("");
  }
  return 0;
}

}  // namespace bench
