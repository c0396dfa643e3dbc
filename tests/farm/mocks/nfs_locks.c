/* Preloaded, it locks as NFS does: an exclusive lock needs a file that is open for writing, and a
 * shared one a file that is open for reading. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

int flock(int file, int operation)
{
    int mode = fcntl(file, F_GETFL) & O_ACCMODE;
    if ((operation & LOCK_EX && mode == O_RDONLY) || (operation & LOCK_SH && mode == O_WRONLY)) {
        errno = EBADF;
        return -1;
    }
    return (int)syscall(SYS_flock, file, operation);
}
