cmake_minimum_required(VERSION 3.25)
project(Sample NONE)

include(Upstream)
lbox_upstream(tiny PACKAGE tiny SERIES 1.2 PATCHES "${CMAKE_SOURCE_DIR}/patches")

if(DEFINED RECOMPILED)
  include(Recompiled)
  lbox_require_patches_compiled(tiny)
  add_subdirectory(library)
endif()
