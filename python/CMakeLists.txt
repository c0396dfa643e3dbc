# The extension of the Python module: templates/histogram/library/, once for each type and platform.
cmake_minimum_required(VERSION 3.26)
project(wavemill C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.SABIModule)
find_package(Threads REQUIRED)
get_filename_component(root .. ABSOLUTE)

set(platforms cpu)
if(NOT "$ENV{WAVEMILL_CUDA}" STREQUAL "0")
    find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
endif()
if(CMAKE_CUDA_COMPILER)
    # CUDAARCHS if it is set, else this machine's cards, else PTX for the driver to compile.
    if(NOT DEFINED ENV{CUDAARCHS} AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
        execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_card OUTPUT_QUIET ERROR_QUIET)
        set(CMAKE_CUDA_ARCHITECTURES native)
        if(no_card)
            set(CMAKE_CUDA_ARCHITECTURES 75-virtual)
        endif()
    endif()
    enable_language(CUDA)
    list(APPEND platforms cuda)
elseif("$ENV{WAVEMILL_CUDA}" STREQUAL "1")
    message(FATAL_ERROR "WAVEMILL_CUDA=1, but there is no nvcc; put it on PATH, or set CUDACXX")
endif()

python_add_library(_native MODULE USE_SABI 3.10 WITH_SOABI native/module.c native/dlpack.c native/cpu.c
    ${root}/runners/cpu/fiber.c ${root}/runners/cpu/lanes.c ${root}/runners/cpu/workers.c
    ${root}/runners/cpu/accesses.c ${root}/runners/cpu/clocks.c ${root}/runners/cpu/weak.c
    ${root}/runners/cpu/words.c ${root}/runners/cpu/snapshot.c)
foreach(platform IN LISTS platforms)
    foreach(type int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 bfloat16 float32 float64)
        string(REGEX MATCH "[0-9]+" bits ${type})
        set(source ${CMAKE_CURRENT_BINARY_DIR}/${platform}_${type}.c)
        if(platform STREQUAL "cuda")
            string(APPEND source u)
        endif()
        string(REGEX REPLACE "^int.*" 1 signed ${type})
        string(REGEX REPLACE "^b?float.*" 1 float ${type})
        string(REGEX REPLACE "^bfloat.*" 1 bfloat ${type})
        foreach(flag signed float bfloat)
            string(COMPARE EQUAL ${${flag}} 1 ${flag})
        endforeach()
        configure_file(native/typed.c.in ${source} @ONLY)
        target_sources(_native PRIVATE ${source})
    endforeach()
endforeach()
if(CMAKE_CUDA_COMPILER)
    target_sources(_native PRIVATE native/cuda.cu)
    target_compile_definitions(_native PRIVATE WP_HAS_CUDA)
endif()

target_include_directories(_native PRIVATE ${root})
target_compile_definitions(_native PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE=1>)
target_compile_options(_native PRIVATE "$<$<COMPILE_LANGUAGE:C>:-O1;-fno-strict-aliasing>")
set_target_properties(_native PROPERTIES C_STANDARD 11 CUDA_STANDARD 17 C_VISIBILITY_PRESET hidden)
target_link_libraries(_native PRIVATE Threads::Threads m)
install(TARGETS _native DESTINATION wavemill)

# tune() runs the farm itself, so the module holds what `make install` would.
install(CODE "execute_process(
    COMMAND \"${CMAKE_COMMAND}\" -E env \"prefix=\${CMAKE_INSTALL_PREFIX}/wavemill/farm\" sh setup/install.sh install
    WORKING_DIRECTORY \"${root}\" COMMAND_ERROR_IS_FATAL ANY)")
