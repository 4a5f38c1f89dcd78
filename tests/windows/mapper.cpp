// Stands in for a running game. It mounts a pack, and prints data/a.txt now and after a line of
// input.
#include <cstdio>

#include "kiln/mounts.hpp"

int main(int count, char** words) {
  kiln::Mounts mounts;
  if (count != 2 || mounts.addPack(words[1], kiln::Target::OpenGl)) return 1;
  for (const bool waits : {true, false}) {
    const auto file = mounts.read("data/a.txt");
    if (!file) return 1;
    std::puts(std::string(kiln::asText(file->bytes())).c_str());
    std::fflush(stdout);
    if (waits) std::getchar();
  }
}
