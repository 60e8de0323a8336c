list(TRANSFORM RECOMPILED PREPEND "${tiny_SOURCE}/")
add_custom_target(library SOURCES ${RECOMPILED})
