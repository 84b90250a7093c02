"""Run a command, and print its CPU seconds and the peak kilobytes of its largest process."""

import resource
import subprocess
import sys

status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status)
