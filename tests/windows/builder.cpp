// A user's builder for the tests of kiln.exe. It does what the first word of its source says.

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

int main(int count, char** words) {
  std::string order;
  std::ifstream(words[1]) >> order;
  if (order == "crash") *static_cast<volatile char*>(static_cast<void*>(words[count])) = 0;
  if (order == "hang") {
    for (std::ofstream beats("beats");; std::this_thread::sleep_for(std::chrono::milliseconds(20)))
      beats << '.' << std::flush;
  }
  std::ofstream output(words[2]);
  output << std::getenv("KILN_TARGET");
  for (int index = 3; index < count; ++index) output << '|' << words[index];
  std::cerr << "said " << order;
}
