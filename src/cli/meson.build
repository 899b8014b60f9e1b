cli_sources = files(
    'arguments.c',
    'batch.c',
    'check.c',
    'compare.c',
    'completions.c',
    'console.c',
    'generate.c',
    'help.c',
    'list.c',
    'main.c',
    'manual.c',
    'new.c',
    'pointer.c',
    'render.c',
    'schema.c',
    'trace.c',
)
cli_libraries = [glib, cc.find_library('m')]

springreel = executable('springreel', cli_sources, include_directories: public_headers,
                        link_with: libspringreel, dependencies: cli_libraries, install: true)
