# SPDX-License-Identifier: MIT
# compiler-rt: the builtins, crtbegin and crtend.

set(builtins "${llvm_SOURCE}/compiler-rt/lib/builtins")
file(GLOB files RELATIVE "${builtins}" "${builtins}/*.c")
# The x87 and bfloat16 types, and what only x86 and Darwin use.
list(FILTER files EXCLUDE REGEX
  "xf|xc3|bf2|^atomic_|^apple_|^cpu_model|^os_version")
list(APPEND files riscv/muldi3.S riscv/restore.S riscv/save.S)
list(TRANSFORM files PREPEND "${builtins}/")
lbox_sysroot_archive(libclang_rt.builtins.a UPSTREAM ${files}
  FLAGS -std=c11 -fno-builtin -fvisibility=hidden -DVISIBILITY_HIDDEN
    -DCOMPILER_RT_HAS_FLOAT16)
lbox_sysroot_empty_archives(atomic)

foreach(part crtbegin crtend)
  lbox_sysroot_object(clang_rt.${part}.o
    UPSTREAM "${llvm_SOURCE}/compiler-rt/lib/crt/${part}.c"
    FLAGS -std=c11 -DCRT_HAS_INITFINI_ARRAY)
endforeach()
