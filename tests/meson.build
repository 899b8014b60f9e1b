# Each unit/test_NAME.c is a GLib test program, and each cli/test_NAME.py a pytest module.
unit_tests = [
    'curve_notation',
    'curves',
    'encode',
    'encode_files',
    'encode_gif',
    'encode_sound',
    'recordings',
]

test_env = environment({'G_TEST_SRCDIR': meson.current_source_dir(), 'G_SLICE': 'always-malloc'})

foreach name : unit_tests
    test(name, executable('test_' + name, 'unit/test_' + name + '.c', dependencies: internals_dep),
         env: test_env, suite: 'unit', protocol: 'tap', timeout: 600)
endforeach

subdir('bench')
