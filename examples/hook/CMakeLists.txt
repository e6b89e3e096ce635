# Build the library first, with `cargo build --release -p lux-ffi`, or set LUX_LIBRARY to its file.
cmake_minimum_required(VERSION 3.18)
project(lux_hook_examples C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion)
endif()

# A checkout of Lux, or an unpacked release.
set(root "${CMAKE_CURRENT_SOURCE_DIR}/../..")
find_path(LUX_INCLUDE_DIR lux.h HINTS "${root}/lux-ffi/include" "${root}/include" REQUIRED)
find_library(LUX_LIBRARY NAMES lux_ffi.dll lux_ffi HINTS "${root}/target/release" "${root}/lib" REQUIRED)
find_package(Threads REQUIRED)

add_library(lux INTERFACE)
target_include_directories(lux INTERFACE "${LUX_INCLUDE_DIR}")
target_link_libraries(lux INTERFACE "${LUX_LIBRARY}" Threads::Threads)
# What Rust's standard library needs when Lux is linked statically.
if(WIN32)
  target_link_libraries(lux INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  target_link_libraries(lux INTERFACE m ${CMAKE_DL_LIBS})
endif()

add_executable(ledger_mod ledger_mod/main.cpp ledger_mod/sound_gate.cpp)
add_executable(frame_stepper frame_stepper.cpp)
add_executable(tour tour/main.c tour/layout.c tour/audio.c tour/trace.c tour/config.c tour/emulator.c)
add_executable(late_input late_input.c)
add_executable(own_gate_trial own_gate/in_process.cpp)
foreach(program ledger_mod frame_stepper tour late_input own_gate_trial)
  target_link_libraries(${program} PRIVATE lux)
endforeach()

# A gate that is a program needs nothing of Lux.
add_executable(own_gate own_gate/program.cpp)
add_executable(own_gate_faulty own_gate/program.cpp)
target_compile_definitions(own_gate_faulty PRIVATE PLANTED_FAULT)

enable_testing()
add_test(NAME each_cue_is_heard_once COMMAND ledger_mod match.jsonl)
add_test(NAME cues_double_without_the_ledger COMMAND ledger_mod --no-ledger)
set_tests_properties(cues_double_without_the_ledger PROPERTIES
  PASS_REGULAR_EXPRESSION "doubled [1-9]" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
add_test(NAME each_credit_is_one_frame COMMAND frame_stepper)
add_test(NAME every_other_part_answers COMMAND tour)
add_test(NAME a_late_input_leaves_no_trace COMMAND late_input)
add_test(NAME only_the_mended_gate_passes_its_trial COMMAND own_gate_trial "${root}/examples/online.toml")
