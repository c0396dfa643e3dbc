#!/bin/sh
# build.sh FOLDER FIRST SECOND COMPILER...: exports two backends into FOLDER, and builds
# FOLDER/program there from nothing but those headers and the two C files beside this script.
set -eu
folder=$1 first=$2 second=$3
shift 3
mkdir -p "$folder"
make -s export BACKEND="$first" CAPACITY=256 NAME=first TO="$folder/first.h" >/dev/null
make -s export BACKEND="$second" CAPACITY=512 NAME=second ORDERING=relaxed TO="$folder/second.h" >/dev/null
cp tests/export/program.c tests/export/other.c "$folder"
cd "$folder"
exec "$@" program.c other.c -o program
