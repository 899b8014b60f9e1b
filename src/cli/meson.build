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
    'preview.c',
    'record.c',
    'render.c',
    'schema.c',
    'trace.c',
)
cli_libraries = [glib, cc.find_library('m')]

# The installed program finds its library by a relative path, so the prefix may be anywhere, and may move.
prefix = get_option('prefix')
way_to_library = run_command(python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
                             prefix / get_option('libdir'), prefix / get_option('bindir'), check: true)
rpath = prefix == '/usr' ? '' : '$ORIGIN' / way_to_library.stdout().strip()
sdl = dependency('sdl2', version: '>= 2.0.18', required: get_option('window'), include_type: 'system')
cli_libraries += sdl
cli_sources += files('window/card.c', 'window/view.c', 'window/watch.c',
                     sdl.found() ? 'window/sdl.c' : 'window/absent.c')

springreel = executable('springreel', cli_sources, include_directories: public_headers,
                        link_with: libspringreel, dependencies: cli_libraries, install: true,
                        install_rpath: rpath)
