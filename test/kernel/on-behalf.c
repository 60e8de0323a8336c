// A system call on behalf of a label reaches only what that label does.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/uio.h>

static char *own, *other;
static int ends[2];

static void buffers(void) {
  char *below = map(PAGE, AB), *untouched = map(PAGE, B), of_root = 0;
  EXPECT(call_for(A, write, ends[1], own, 1), 1);
  EXPECT(call_for(A, write, ends[1], below, 1), 1);
  EXPECT(call_for(A, write, ends[1], other, 1), -EFAULT);
  EXPECT(call_for(A, write, ends[1], untouched, 1), -EFAULT);
  EXPECT(call_for(A, write, ends[1], &of_root, 1), -EFAULT);
  EXPECT(call_for(A, read, ends[0], other, 1), -EFAULT);
  EXPECT(call_for(A, ioctl, ends[0], FIONREAD, other), -EFAULT);
  EXPECT(call_for(A, openat, AT_FDCWD, "/dev/null", O_RDONLY), -EFAULT);
  EXPECT(call_for(TOP, read, ends[0], &of_root, 1), 1);

  // The label lasts for one call, and means nothing without the flag.
  EXPECT(call_for(A, getpid, 0), getpid());
  EXPECT(CALL_PADDED(SYS_read, A, ends[0], &of_root, 1, 0, 0, 0, 0), 1);
}

static void buffer_that_runs_into_another_label(void) {
  char *pages = map(2 * PAGE, A);
  memset(pages, 1, 2 * PAGE);
  EXPECT(relabel(pages + PAGE, PAGE, B), 0);
  EXPECT(call_for(A, read, open("/dev/zero", O_RDONLY), pages, 2 * PAGE), PAGE);
  EXPECT(pages[PAGE - 1], 0);
  EXPECT(pages[PAGE], 1);
}

static void nested_pointers(void) {
  struct {
    struct msghdr message;
    struct iovec vector;
  } *request = map(PAGE, A);
  struct iovec *foreign = map(PAGE, B);
  request->message.msg_iov = &request->vector;
  request->message.msg_iovlen = 1;

  request->vector = *foreign = (struct iovec){own, 1};
  EXPECT(call_for(A, sendmsg, ends[1], request), 1);
  EXPECT(call_for(A, writev, ends[1], foreign, 1), -EFAULT);

  request->vector.iov_base = other;
  EXPECT(call_for(A, sendmsg, ends[1], request), -EFAULT);
  EXPECT(call_for(A, readv, ends[0], &request->vector, 1), -EFAULT);
  request->vector.iov_base = own;
  EXPECT(call_for(A, readv, ends[0], &request->vector, 1), 1);
}

static void sleep_for_a(void) {
  EXPECT(call_for(A, read, ends[0], other, 1), -EFAULT);
  EXPECT(call_for(A, read, ends[0], own, 1), 1);
}

// Neither process gets the other's label across a context switch.
static void sleeping(void) {
  pid_t child = fork();
  if (child == 0) {
    sleep_for_a();
    _exit(0);
  }
  wait_until_asleep(child);
  EXPECT(call_for(B, write, ends[1], other, 1), 1);
  EXPECT(wait_for(child), 0);
}

// The child stores its id before it first returns to user mode.
static void child_finishes_the_call(char *place, bool stored) {
  int *id = (int *)(place + 64);
  long child = call_for(A, clone, CLONE_CHILD_SETTID | SIGCHLD, 0, 0, 0, id);
  if (child == 0)
    _exit(*id != 0);
  EXPECT(wait_for(child), stored);
}

static void execute_self(void) {
  char **arguments = map(PAGE, A);
  arguments[0] = arguments[1] = strcpy(own, "/proc/self/exe");
  call_for(A, execve, own, arguments);
  _exit(2);
}

static void refusals(void) {
  EXPECT(call_for(LBOX_LABEL_MASK, getppid, 0), getppid());
  EXPECT(call_for(LBOX_LABEL_MASK + 1, getppid, 0), -EINVAL);
  EXPECT(call_for(1L << 32, getppid, 0), -EINVAL);
  EXPECT(system_call(0, 0, 0, 0, 0, 0, A, LBOX_SYSCALL_ON_BEHALF | 9999),
         -ENOSYS);
  EXPECT(system_call(0, 0, 0, 0, 0, 0, A, -1), -ENOSYS);

  // The kernel would use these addresses after the label has ended.
  EXPECT(call_for(A, set_tid_address, own), -EPERM);
  EXPECT(call_for(A, set_robust_list, own, 24), -EPERM);
  EXPECT(call_for(A, rseq, own, 32), -EPERM);
  EXPECT(call_for(A, io_setup, 1, own), -EPERM);
  EXPECT(call_for(A, io_uring_setup, 1, own), -EPERM);
  EXPECT(call_for(A, sigaltstack, own), -EPERM);
  EXPECT(call_for(A, rt_sigreturn, 0), -EPERM);
  EXPECT(call_for(A, clone, CLONE_CHILD_CLEARTID | SIGCHLD, 0, 0, 0, own),
         -EPERM);
}

int main(int argc, char **argv) {
  if (argc > 1)
    return 0;
  own = map(PAGE, A);
  other = map(PAGE, B);
  *own = 'a';
  *other = 'b';
  EXPECT(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);

  buffers();
  buffer_that_runs_into_another_label();
  nested_pointers();
  sleeping();
  child_finishes_the_call(own, true);
  child_finishes_the_call(other, false);
  EXPECT(in_child(execute_self), 0);
  refusals();
  EXPECT(*other, 'b');
}
