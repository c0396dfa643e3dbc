#!/bin/sh
# Prints the commit that these files are from, or nothing if that is unknown.
if [ -e .git ]; then
    git describe --always --dirty 2>/dev/null || true
elif [ -e REVISION ]; then
    cat REVISION
fi
