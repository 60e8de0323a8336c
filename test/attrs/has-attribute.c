// The attributes and the macro exist with the flag, and only with it.
// RUN: clang -flattice-box -std=c2x -fsyntax-only -DWANTED=1 %s
// RUN: clang -flattice-box=a -xc++ -fsyntax-only -DWANTED=1 %s
// RUN: clang -std=c2x -fsyntax-only -DWANTED=0 %s -Xclang -verify=off
// RUN: clang -xc++ -fsyntax-only -DWANTED=0 %s -Xclang -verify=off
// LINT: does not compile

#ifdef __cplusplus
#define SCOPED(name) __has_cpp_attribute(lbox::name)
#else
#define SCOPED(name) __has_c_attribute(lbox::name)
#endif
#define HAS(name) (__has_attribute(lbox_##name) + SCOPED(name) == 2 * WANTED)

#if !HAS(compartment) || !HAS(entry) || !HAS(callers) || !HAS(callback) ||     \
    !HAS(in) || !HAS(out) || !HAS(inout) || !HAS(string)
#error an attribute does not follow the flag
#endif
#if defined(__LATTICE_BOX__) != WANTED
#error the macro does not follow the flag
#endif
#if __has_attribute(lbox_unheard_of) || __has_attribute(entry) ||              \
    SCOPED(lbox_entry)
#error an attribute too many
#endif

// off-warning@+1 {{'lbox_entry' attribute ignored}}
__attribute__((lbox_entry("a"))) void entry(void);
