# The shared and the static library, of the layers so far. Each shows only the public API.
add_library(sinew SHARED ${SINEW_OBJECTS})
target_link_libraries(sinew PRIVATE ${SINEW_LIBRARIES})
set_target_properties(sinew PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# For the record of the ABI.
file(GLOB api_sources control/api/*.c)
set_source_files_properties(${api_sources} PROPERTIES COMPILE_OPTIONS -g)

# One object, so that the inner names can be local and not clash with a host's.
add_custom_command(
  OUTPUT sinew.o
  COMMAND ${CMAKE_LINKER} -r -o sinew.o ${SINEW_OBJECTS}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=sinew_* --strip-debug sinew.o
  DEPENDS sinew ${SINEW_OBJECTS}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(sinew_static STATIC ${PROJECT_BINARY_DIR}/sinew.o)
set(SINEW_STATIC_LIBRARIES yaml expat magic z ode pthread m ${CMAKE_DL_LIBS})
target_link_libraries(sinew_static INTERFACE ${SINEW_STATIC_LIBRARIES})
set_target_properties(sinew_static PROPERTIES OUTPUT_NAME sinew LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

foreach(library sinew sinew_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  add_library(Sinew::${library} ALIAS ${library})
endforeach()
