// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The LatticeBox flags of the file being compiled. They are global because the
// layout of Clang's option classes is fixed by the archives that we link.

#ifndef LBOX_CLANG_SETTINGS_H
#define LBOX_CLANG_SETTINGS_H

#include "clang/Basic/Diagnostic.h"
#include <string>

namespace clang {
namespace lbox {

struct Settings {
  /// The compartment of the file's unmarked code; empty without the flag.
  std::string Home;
  /// Set by -flattice-box=NAME: the file may define nothing outside Home.
  bool WholeFile = false;
  /// The part to write instead of the whole file.
  std::string Part;
};

const Settings &settings();

/// Reports \p Format, in which %0 and so on stand for what is streamed in.
template <unsigned N>
DiagnosticBuilder
report(DiagnosticsEngine &Diags, SourceLocation Location,
       const char (&Format)[N],
       DiagnosticsEngine::Level Level = DiagnosticsEngine::Error) {
  return Diags.Report(Location, Diags.getCustomDiagID(Level, Format));
}

} // namespace lbox
} // namespace clang

#endif
