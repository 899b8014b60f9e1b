# Each unit/test_NAME.c is a GLib test program, and each cli/test_NAME.py a pytest module.
unit_tests = [
    'curve_notation',
    'curves',
    'encode',
    'encode_files',
    'encode_gif',
    'encode_sound',
    'library',
    'player',
    'recordings',
]

cli_tests = [
    'architecture',
    'batch',
    'batch_faults',
    'browser',
    'compare',
    'drawing',
    'editors',
    'extremes',
    'faults',
    'gallery',
    'limits',
    'manual',
    'messages',
    'outputs',
    'overlays',
    'packaging',
    'physics',
    'pointer',
    'presets',
    'shipped',
    'time',
    'tutorials',
    'window',
]

test_env = environment({
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_SLICE': 'always-malloc',
    'SPRINGREEL': springreel.full_path(),
    'SPRINGREEL_WINDOW': sdl.found().to_string(),
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'PYTHONDONTWRITEBYTECODE': '1',
})

foreach name : unit_tests
    test(name, executable('test_' + name, 'unit/test_' + name + '.c', dependencies: internals_dep),
         env: test_env, suite: 'unit', protocol: 'tap', timeout: 600)
endforeach

example = executable('drag', '../examples/drag.c', include_directories: public_headers, link_with: libspringreel)

foreach name : cli_tests
    test(name, python, args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', files('cli/test_' + name + '.py')],
         depends: [springreel, example], env: test_env, suite: 'cli', timeout: 1800)
endforeach

subdir('bench')
subdir('fuzz')
