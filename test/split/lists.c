// Constructors, destructors and used symbols go with their owners.
// RUN: %part=a %s | %verified \
// RUN:   | FileCheck %s --check-prefix=A --implicit-check-not=root_
// RUN: %part=root %s | %verified \
// RUN:   | FileCheck %s --check-prefix=ROOT --implicit-check-not=boxed_
#include <lbox.h>

// A-DAG: @llvm.global_ctors = {{.*}} [1 x {{.*}} i32 200, ptr @boxed_start,
// A-DAG: @llvm.global_dtors = {{.*}} [1 x {{.*}} i32 65535, ptr @boxed_end,
// A-DAG: @llvm.used = {{.*}} [1 x ptr] [ptr @boxed_kept]
LBOX_COMPARTMENT("a")
__attribute__((constructor(200))) static void boxed_start(void) {}
LBOX_COMPARTMENT("a") __attribute__((destructor)) void boxed_end(void) {}
LBOX_COMPARTMENT("a") __attribute__((used, retain)) static int boxed_kept;

// ROOT-DAG: @llvm.global_ctors = {{.*}} [1 x {{.*}} ptr @root_start,
// ROOT-DAG: @root_kept = internal constant
__attribute__((constructor)) static void root_start(void) {}
__attribute__((used)) static const int root_kept = 1;
