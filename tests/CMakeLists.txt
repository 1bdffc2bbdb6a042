pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC sinew_internal PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(SINEW_MPI_LIBRARY)
  target_compile_definitions(test_support PUBLIC SINEW_MPI)
endif()

# One program a file. Those in files named *_slow.c are left out under the sanitizers.
file(GLOB tests CONFIGURE_DEPENDS */test_*.c)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(${name} sinew_program)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  if(name MATCHES "_slow$")
    set_tests_properties(${name} PROPERTIES LABELS slow COST 100)
    if(SINEW_SANITIZE)
      set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endif()
endforeach()

add_test(NAME library_is_free_of_gsl COMMAND readelf -d $<TARGET_FILE:sinew>)
set_tests_properties(library_is_free_of_gsl PROPERTIES PASS_REGULAR_EXPRESSION "libode" FAIL_REGULAR_EXPRESSION "libgsl")

# From an archive, the linker takes the first of two such functions without a word.
add_test(NAME no_name_is_defined_twice COMMAND sh -c
         "nm --defined-only --extern-only $<TARGET_FILE:sinew_internal> | grep ' T ' | cut -c 20- | sort | uniq -d")
set_tests_properties(no_name_is_defined_twice PROPERTIES FAIL_REGULAR_EXPRESSION "[a-z]")

foreach(library sinew sinew_static)
  add_test(NAME ${library}_exports_only_its_api COMMAND nm --defined-only --extern-only --format=just-symbols
           $<$<STREQUAL:${library},sinew>:--dynamic> $<TARGET_FILE:${library}> COMMAND_EXPAND_LISTS)
  set_tests_properties(${library}_exports_only_its_api PROPERTIES PASS_REGULAR_EXPRESSION "^(sinew_[a-z_]+\n)+$")
endforeach()

add_test(NAME test_python COMMAND /usr/bin/python3 -B -m unittest test_binding test_commands test_sumo WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
add_test(NAME example_host COMMAND social_force 8 2)
set_tests_properties(example_host PROPERTIES LABELS slow)

foreach(name viewer page play)
  add_test(NAME test_${name}_in_browsers COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/viewer/${name}.test.mjs)
  set_tests_properties(test_${name}_in_browsers PROPERTIES ENVIRONMENT SINEW=$<TARGET_FILE:sinew_program> LABELS slow COST 50 TIMEOUT 600)
endforeach()

file(GLOB tutorials CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/tutorials/*.md)
foreach(page ${tutorials})
  get_filename_component(name ${page} NAME_WE)
  add_test(NAME tutorial_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tutorials/run ${PROJECT_BINARY_DIR} ${page})
  set_tests_properties(tutorial_${name} PROPERTIES LABELS slow)
endforeach()

# Hosts of the first release. The one in C is built with that release's header, and with today's.
foreach(client released_client rebuilt_client)
  add_executable(${client} release/client.c)
  target_link_libraries(${client} PRIVATE sinew PkgConfig::CMOCKA m)
  set_target_properties(${client} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${client} COMMAND ${client})
endforeach()
target_include_directories(released_client BEFORE PRIVATE release/0.2.0)
# FANN's variants share their symbols, and the one that a host links takes them all.
target_link_libraries(rebuilt_client PRIVATE -Wl,--no-as-needed doublefann)
add_test(NAME python_client COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/release/client.py)
set_tests_properties(test_python python_client PROPERTIES LABELS slow
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/python;LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sinew>")
add_executable(save_worlds EXCLUDE_FROM_ALL release/save_worlds.c) # for the linter; release/record builds its own
target_link_libraries(save_worlds PRIVATE sinew)
