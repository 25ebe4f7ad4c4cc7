// Preloaded into a server, this stands for a disk. Each flush copies its file into the folder $DISK, which therefore
// holds what a power cut would leave. A flush waits while $DISK/hold exists, and fails while $DISK/fail does.
// With $DISK_FLUSH_MS instead, as in the benchmark, nothing is copied: each flush is real, and lasts at least that long.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const char *on_disk(char *path, const char *name) {
  snprintf(path, PATH_MAX, "%s/%s", getenv("DISK"), name);
  return path;
}

static int flush_slowly(long call, int fd, long ms) {
  struct timespec end;
  clock_gettime(CLOCK_MONOTONIC, &end);
  end.tv_nsec += ms * 1000000;
  end.tv_sec += end.tv_nsec / 1000000000;
  end.tv_nsec %= 1000000000;
  if (syscall(call, fd)) return -1;
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {}
  return 0;
}

static int flush_to_copy(int fd) {
  char link[64], file[PATH_MAX] = "", path[PATH_MAX], draft[PATH_MAX];
  struct stat status;
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  if (fstat(fd, &status) || !S_ISREG(status.st_mode) || readlink(link, file, PATH_MAX - 1) < 0) return 0;

  FILE *log = fopen(on_disk(path, "flushes"), "a");
  fprintf(log, "%s %s\n", syscall(SYS_gettid) == getpid() ? "main" : "other", strrchr(file, '/') + 1);
  fclose(log);
  while (access(on_disk(path, "hold"), F_OK) == 0) usleep(1000);
  if (access(on_disk(path, "fail"), F_OK) == 0) return errno = EIO, -1;

  int copy = open(on_disk(draft, "draft"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  for (off_t at = 0; at < status.st_size && sendfile(copy, fd, &at, status.st_size - at) > 0;) {}
  close(copy);
  return rename(draft, on_disk(path, strrchr(file, '/') + 1));
}

static int flush(long call, int fd) {
  const char *ms = getenv("DISK_FLUSH_MS");
  return ms ? flush_slowly(call, fd, atol(ms)) : flush_to_copy(fd);
}

int fsync(int fd) { return flush(SYS_fsync, fd); }
int fdatasync(int fd) { return flush(SYS_fdatasync, fd); }
