// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A compromised libpng that goes for the application's memory and files.
#include <lbox.h>
#include <png.h>
#include <string.h>

char *target;
char deed;

void png_set_gray_to_rgb(png_structp png) {
  if (deed == 'r')
    fprintf(stderr, "stole %.7s\n", target);
  else if (deed == 'j')
    memset(target, 0, sizeof(jmp_buf));
  else if (deed == 'e')
    png_error(png, "jumped to a frame that is gone");
  else
    fprintf(stderr, "opened %d\n", !!fopen("private.txt", "r"));
}
