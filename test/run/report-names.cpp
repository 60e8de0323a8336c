// A report gives C++ names as they were written, or bare addresses if the
// program is stripped. Built plainly, the same over-read goes unnoticed.
// RUN: %boxed %cxx -O2 %s -o %t && %exits 139 %run %t 2>&1 | %match
// CHECK:      lbox: label fault in compartment 'img' (label 0x{{.*}})
// CHECK-NEXT:   function codec::peek(unsigned long)+0x{{.*}}
// CHECK-NEXT:   address  vault::secret+0x0 (0x{{.*}})
// CHECK-NEXT:   which is in the variables of compartment 'root' (label 0x000)

// RUN: llvm-strip %t
// RUN: %exits 139 %run %t 2>&1 | %match --check-prefix=STRIPPED
// STRIPPED:      lbox: label fault in compartment 'img' (label 0x{{.*}})
// STRIPPED-NEXT:   function 0x{{[0-9a-f]+}}
// STRIPPED-NEXT:   address  0x{{[0-9a-f]+}}
// STRIPPED-NEXT:   which is in the variables of compartment 'root' (label 0x000)

// RUN: %plain %cxx -O2 %s -o %t && %run %t 2>&1 | %match --check-prefix=PLAIN
// PLAIN: 1234
#include "check.h"
#include <string>

namespace vault {
int secret = 1234;
}

namespace codec {
LBOX_ENTRY("img") int peek(uintptr_t at) { return *(volatile int *)at; }
} // namespace codec

int main() {
  puts(std::to_string(codec::peek((uintptr_t)&vault::secret)).c_str());
}
