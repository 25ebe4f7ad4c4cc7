// Preloaded into a server, this stands for a disk. Each flush copies its file into the folder $DISK, which therefore
// holds what a power cut would leave. A flush waits while $DISK/hold exists, and fails while $DISK/fail does.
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
#include <unistd.h>

static const char *on_disk(char *path, const char *name) {
  snprintf(path, PATH_MAX, "%s/%s", getenv("DISK"), name);
  return path;
}

int fsync(int fd) {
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

int fdatasync(int fd) { return fsync(fd); }
