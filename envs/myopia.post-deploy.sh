#!/usr/bin/env bash
# Makes the package that launched the workflow importable in this environment.
set -euo pipefail
ln -sfn "$MYOPIA_PACKAGE_DIR" "$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/myopia"
