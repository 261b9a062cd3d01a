#pragma once

#include <algorithm>
#include <chrono>

template <class Operation> double measureBestSeconds(int runCount, Operation operation) {
  double best = 1e30;
  for (int run = 0; run < runCount; ++run) {
    auto start = std::chrono::steady_clock::now();
    operation();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}
