// The least program that has two compartments.
#include <lbox.h>

LBOX_ENTRY("parser") int parse(void) { return 0; }
LBOX_ENTRY("store") int store(void) { return 0; }

int main(void) { return parse() + store(); }
