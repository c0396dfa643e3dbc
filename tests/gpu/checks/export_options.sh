# shellcheck shell=sh
# Exported headers give right results under the options that programs are built with.
# cases: f32,plain f32,ftz f32,fast f32,host f64,host f32,debug batchq,debug gwfq,debug ymc,debug batchq,fast batchq,separate reduce,debug
# slow
case $PLATFORM,${CASE#*,} in
*,plain) set -- ;;
nvidia,ftz) set -- -ftz=true ;;
nvidia,fast) set -- -O3 --use_fast_math -Xcompiler -ffast-math ;;
nvidia,host) set -- -O3 -Xcompiler -ffast-math ;;
nvidia,debug) set -- -G ;;
nvidia,separate) set -- -rdc=true ;;
amd,ftz) set -- -fgpu-flush-denormals-to-zero ;;
amd,fast) set -- -ffast-math -fgpu-flush-denormals-to-zero ;;
amd,host) set -- -ffast-math ;;
amd,debug) set -- -O0 -g ;;
amd,separate) set -- -fgpu-rdc ;;
esac
case ${CASE%,*} in
f32 | f64)
    export_as wh FAMILY=histogram TYPE="${CASE%,*}"
    ${CC:-cc} -O1 -fPIC -I. -c tests/histogram/floats.c -o "$BOX/floats.o"
    $GPUCC "$@" -I. -I"$BOX" -c tests/histogram/floats_call.c -o "$BOX/call.o"
    ${GPUCC%% -x *} "$@" "$BOX/floats.o" "$BOX/call.o" -o "$BOX/program"
    expect '0 wrong' "$BOX/program"
    ;;
reduce)
    export_as sum FAMILY=reduce TYPE=f32
    export_as top FAMILY=reduce OP=max TYPE=i64
    compile "$@" tests/histogram/reductions.c
    expect '0 lanes are wrong' "$BOX/program"
    ;;
*)
    export_as q BACKEND="${CASE%,*}"
    compile "$@" tests/export/fifo_program.c
    expect ok "$BOX/program"
    ;;
esac
