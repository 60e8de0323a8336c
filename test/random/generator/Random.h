// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Seeded choices. The standard fixes the engine's output but not that of its
// distributions, so none is used: a seed means the same everywhere.

#ifndef LBOX_TEST_RANDOM_RANDOM_H
#define LBOX_TEST_RANDOM_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace lbox {

class Random {
public:
  /// Each \p Stream of one seed is independent of the others.
  Random(uint32_t Seed, uint32_t Stream)
      : Engine(uint64_t(Seed) << 32 | Stream) {}

  uint32_t word() { return Engine() >> 32; }
  unsigned below(unsigned Limit) { return Engine() % Limit; }
  bool percent(unsigned Chance) { return below(100) < Chance; }

  /// Both ends are included.
  int between(int Low, int High) { return Low + int(below(High - Low + 1)); }

  template <typename Range> auto pick(const Range &From) {
    return *(std::begin(From) + below(std::size(From)));
  }

  template <typename T> T oneOf(std::initializer_list<T> From) {
    return pick(From);
  }

private:
  std::mt19937_64 Engine;
};

} // namespace lbox

#endif
