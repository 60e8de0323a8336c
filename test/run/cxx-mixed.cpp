// In one file, templates, lambdas, static locals and initialisers follow the
// function or variable that is marked.
// RUN: %passes %boxed %cxx -O0 %s
// RUN: %passes %boxed %cxx -O2 %s
// RUN: %passes %plain %cxx -O2 %s
#include "check.h"
#include <algorithm>
#include <string>
#include <vector>

LBOX_COMPARTMENT("a") static std::vector<std::string> words = {"pear", "fig"};

struct Codec {
  LBOX_ENTRY("a") static size_t add(const char *word LBOX_STRING) {
    words.emplace_back(word);
    std::sort(words.begin(), words.end(),
              [](auto &x, auto &y) { return x.size() > y.size(); });
    return words[0].size();
  }
};

LBOX_ENTRY("a") void twice(int &x LBOX_INOUT(1)) { x *= 2; }
LBOX_ENTRY("a") void twice(double &x LBOX_INOUT(1)) { x *= 2; }

LBOX_ENTRY("a") const char *greeting() {
  static std::string text(40, 'x');
  return (text += '!').c_str();
}

// Each side throws and catches while the other is handling an exception.
static int catches(int value, int (*meanwhile)()) {
  try {
    try {
      throw std::to_string(value);
    } catch (...) {
      if (meanwhile)
        value = meanwhile();
      throw;
    }
  } catch (const std::string &text) {
    return std::stoi(text) + value;
  }
}
LBOX_CALLBACK("a") int innermost() { return catches(1, nullptr); }
LBOX_ENTRY("a") int middle() { return catches(20, innermost); }

int main() {
  EXPECT(Codec::add("plum"), 4);
  EXPECT(Codec::add("a name too long for a short string"), 34);
  CHECK(reaches("a", (uintptr_t)words[0].data()));
  int i = 2;
  double d = 0.25;
  twice(i);
  twice(d);
  CHECK(i == 4 && d == 0.5);
  EXPECT(strlen(greeting()), 41);
  EXPECT(strlen(greeting()), 42);
  EXPECT(catches(300, middle), 322);
}
