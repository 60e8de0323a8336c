/* Valid as C89 and as C++. */
#include <lbox/zlib.h>

int main(int argc, char **argv) {
  gzFile file = gzopen(argv[argc - 1], "r");
  return !file || gzseek(file, 1, SEEK_SET) != 1 || gzgetc(file) != '*' ||
         gztell(file) != 2 || gzclose(file) || crc32_combine(0, 7, 0) != 7;
}
