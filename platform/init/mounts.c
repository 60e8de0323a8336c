/* SPDX-License-Identifier: MIT */
/*
 * The program's file system: the host's, with the guest's own /dev, /proc and
 * /sys on top.
 */
#include "init.h"

#include <linux/mount.h>

/*
 * cache=mmap sends each read and write to the host at once, so nothing is
 * stale and a program that is killed loses nothing, yet files can be mapped.
 */
#define HOST_OPTIONS                                                           \
  "trans=virtio,version=9p2000.L,access=any,cache=mmap,msize=512000"

static long mount(const char *source, const char *target, const char *type,
                  unsigned long flags, const char *options) {
  return sys(mount, source, target, type, flags, options);
}

static const char *folder(const char *path) {
  sys(mkdirat, AT_FDCWD, path, 0755); /* A failure shows in the mount. */
  return path;
}

/* For folders that a host need not have. */
static long if_present(long result) { return result == -ENOENT ? 0 : result; }

static bool is_below(const char *path, const char *parent) {
  while (*parent && *path == *parent)
    path++, parent++;
  return !*parent && (!*path || *path == '/');
}

/* The guest's own, unless the job itself is in the host's. */
static long mount_shared_memory(void) {
  const char *path = folder("/dev/shm");
  if (is_below(job.directory, path) || is_below(job.program, path))
    return mount("/host/dev/shm", path, NULL, MS_BIND, NULL);
  return mount("shm", path, "tmpfs", 0, NULL);
}

void mount_devices(void) {
  must(mount("dev", folder("/dev"), "devtmpfs", 0, NULL), "mount /dev");
}

void enter_host_root(void) {
  static const char *const links[][2] = {{"/dev/fd", "/proc/self/fd"},
                                         {"/dev/stdin", "fd/0"},
                                         {"/dev/stdout", "fd/1"},
                                         {"/dev/stderr", "fd/2"}};
  for (size_t i = 0; i < sizeof links / sizeof *links; i++)
    must(sys(symlinkat, links[i][1], AT_FDCWD, links[i][0]), "fill /dev");

  must(mount(LBOX_MOUNT_TAG, folder("/host"), "9p", 0, HOST_OPTIONS),
       "mount the host's files");
  must(mount("pts", folder("/dev/pts"), "devpts", 0, NULL), "mount /dev/pts");
  must(mount_shared_memory(), "mount /dev/shm");
  must(mount("/dev", "/host/dev", NULL, MS_MOVE, NULL), "move /dev");
  must(mount("proc", "/host/proc", "proc", 0, NULL), "mount /proc");
  /* The host's /sys describes another machine. */
  must(if_present(mount("none", "/host/sys", "tmpfs", MS_RDONLY, NULL)),
       "hide /sys");
  must(sys(chroot, "/host"), "enter the host's files");
}
