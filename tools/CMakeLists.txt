# Programs for the host.
add_subdirectory(lbox-run)
