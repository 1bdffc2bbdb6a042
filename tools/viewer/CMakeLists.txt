# Bundles the viewer with three.js and uPlot. The program pastes the result into each page.
find_program(NPM npm REQUIRED)
set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --silent --ignore-scripts --no-audit --no-fund
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the viewer's packages")

file(GLOB scripts CONFIGURE_DEPENDS *.js *.css)
add_custom_command(
  OUTPUT ${SINEW_SHARE}/viewer/viewer.js
  COMMAND node_modules/.bin/esbuild viewer=main.js --bundle --loader:.css=text --minify --log-level=warning --outdir=${SINEW_SHARE}/viewer
  DEPENDS ${installed} ${scripts}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the viewer")
configure_file(page.html ${SINEW_SHARE}/viewer/page.html COPYONLY)
add_custom_target(viewer DEPENDS ${SINEW_SHARE}/viewer/viewer.js)
