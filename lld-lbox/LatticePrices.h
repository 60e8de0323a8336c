// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A table with a number for each label, for the local search. Its sums are the
// search's inner loop, and -O1 does not vectorise, so rows are vectors.

#ifndef LBOX_LLD_LATTICEPRICES_H
#define LBOX_LLD_LATTICEPRICES_H

#include <algorithm>
#include <vector>

namespace lld::lattice {

class Prices {
public:
  explicit Prices(unsigned bits) : rows(((1U << bits) + 3) / 4) {}
  void clear() { std::fill(rows.begin(), rows.end(), Row{}); }
  int operator[](unsigned label) const { return rows[label / 4][label % 4]; }
  void add(unsigned label, int price) { rows[label / 4][label % 4] += price; }

  /// Adds to each label the prices of those within it.
  void sumSubsets() {
    for (Row &row : rows) {
      row += __builtin_shufflevector(row, Row{}, 4, 0, 4, 2);
      row += __builtin_shufflevector(row, Row{}, 4, 4, 0, 1);
    }
    Row *first = rows.data(), *last = first + rows.size();
    for (size_t half = 1; half < rows.size(); half *= 2)
      for (Row *block = first; block != last; block += 2 * half)
        for (Row *row = block; row != block + half; ++row)
          row[half] += *row;
  }

private:
  using Row = int __attribute__((vector_size(4 * sizeof(int))));
  std::vector<Row> rows;
};

} // namespace lld::lattice

#endif
