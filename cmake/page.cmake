# Joins the parts of src/page into one page, and writes its bytes as the body of a C array.
function(inquest_embed_page output)
  set(folder ${PROJECT_SOURCE_DIR}/src/page)
  set(scripts text.js panel.js find.js surface.js viewport.js svg.js save.js layout.js colouring.js
      tree_view.js network_views.js layered_view.js rows_view.js
      tree.js networks.js partition.js circuit.js genes.js bisect.js reduce.js order.js main.js)
  foreach(name IN LISTS scripts)
    file(READ ${folder}/${name} text)
    string(APPEND script "${text}\n")
  endforeach()
  file(READ ${folder}/page.css style)
  file(READ ${folder}/d3/d3-zoom.min.js d3)
  file(READ ${folder}/d3/LICENSE d3_licence)
  configure_file(${folder}/page.html ${PROJECT_BINARY_DIR}/generated/page.html @ONLY)

  file(READ ${PROJECT_BINARY_DIR}/generated/page.html bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${output} CONTENT "${bytes}0\n")
  list(TRANSFORM scripts PREPEND ${folder}/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               ${scripts} ${folder}/page.css ${folder}/d3/d3-zoom.min.js)
endfunction()
