// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Random C types.

#ifndef LBOX_TEST_RANDOM_TYPES_H
#define LBOX_TEST_RANDOM_TYPES_H

#include "Random.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace lbox {

/// A loose bit-field is one whose declared type may reach past its storage.
enum Contents { Float = 1, LooseBitField = 2 };

/// A typedef. The constant NAME_shape tells Inputs/values.c where its data is.
struct Type {
  std::string Name;
  /// An integer, whose extension to 64 bits is worth checking too.
  bool IsInteger = false;
  /// A set of Contents.
  unsigned Holds = 0;
};

/// Prints the definition of each type that it returns.
class TypeMaker {
public:
  TypeMaker(llvm::raw_ostream &OS, Random &R, std::string Prefix)
      : OS(OS), R(R), Prefix(std::move(Prefix)) {}

  Type any() { return make({}); }
  Type integer(bool IsMember = false);
  Type floating();
  /// One that the default argument promotions leave as it is.
  Type promoted();

private:
  /// Where a type will be used.
  struct Place {
    unsigned Depth = 0;
    /// Gates reject those in unions, and misaligned ones in registers.
    bool AllowPointers = true;
  };

  struct Member {
    std::string Declaration;
    /// The initialiser of a struct member in values.h, if it holds data.
    std::string Shape;
    unsigned Holds;
  };

  Type make(Place Where);
  Type scalar(Place Where);
  Type vector();
  Type record(Place Where);
  Member bitField(const std::string &Record, const std::string &Name,
                  bool IsPacked);
  Member field(const std::string &Record, const std::string &Name,
               const Type &T);
  std::string newName() { return Prefix + std::to_string(Made++); }

  llvm::raw_ostream &OS;
  Random &R;
  std::string Prefix;
  unsigned Made = 0;
};

} // namespace lbox

#endif
